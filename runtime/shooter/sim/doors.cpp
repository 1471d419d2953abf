#include "runtime/shooter/sim/doors.hpp"

#include <algorithm>
#include <cmath>

#include "runtime/shooter/sim/gull.hpp"
#include "runtime/shooter/sim/hound.hpp"
#include "runtime/shooter/sim/movement.hpp"
#include "runtime/shooter/sim/steering.hpp"
#include "runtime/shooter/sim/wiring.hpp"

namespace salt::shooter::sim {
namespace {

constexpr int kPatience = kTicksPerSecond / 2;
constexpr float kBackingShare = 0.5F;  // of its period
constexpr int kBackingPause = kTicksPerSecond;
/// No part of a door moves further than this between two looks at the bodies, so it cannot pass
/// through one, however fast it is.
constexpr float kLongestMove = 0.1F;  // metres
constexpr int kMostMoves = 64;
constexpr int kSpokes = 16;
constexpr int kRings = 16;

struct Body {
    vec3* position = nullptr;
    vec3 below{0};  ///< from there to its feet
    Cylinder shape;
    vec3 feet{0};
};

using Bodies = std::array<Body, kMostEnemies + 1>;

/// Those that are near the door, and are not stuck in something already.
std::span<Body> bodiesNear(const Tick& tick, const Bounds& near, Bodies& bodies) {
    std::size_t count = 0;
    const auto consider = [&](vec3& position, vec3 below, Cylinder shape) {
        const vec3 feet = position + below;
        if (touches(near,
                    {feet - shape.radius, feet + vec3(shape.radius, shape.height, shape.radius)}) &&
            fits(tick.world.collision, shape, feet)) {
            bodies[count++] = {&position, below, shape, feet};
        }
    };
    consider(tick.state.player.position, vec3(0), bodyOf(tick.state.player));
    for (Enemy& enemy : tick.state.enemies) {
        if (enemy.isAlive() && enemy.species == Species::Hound) {
            consider(enemy.position, vec3(0), kHoundBody);
        } else if (enemy.isAlive()) {
            consider(enemy.position, kGullBelly, kGullBody);
        }
    }
    return {bodies.data(), count};
}

/// The shortest move, aside or up, that frees it. It is shorter than the body's radius, so it
/// leads through no wall.
bool nudge(const Collision& collision, Body& body) {
    constexpr float kFurthest = 2 * kLongestMove;
    if (fits(collision, body.shape, body.feet)) {
        return true;
    }
    for (int ring = 1; ring <= kRings; ++ring) {
        const float share = static_cast<float>(ring) / kRings;
        const float distance = kFurthest * share * share;
        for (int spoke = 0; spoke <= kSpokes; ++spoke) {
            const vec3 way = spoke == kSpokes
                                 ? vec3(0, 1, 0)
                                 : lookDirection(kTau * static_cast<float>(spoke) / kSpokes);
            if (fits(collision, body.shape, body.feet + way * distance)) {
                body.feet += way * distance;
                return true;
            }
        }
    }
    return false;
}

Bounds boundsOfLeaf(const Wiring& wiring, std::size_t door) {
    Bounds bounds;
    for (const Collider& collider : wiring.leafOf(door)) {
        bounds.add(collider.box);
    }
    return bounds;
}

/// The metres that any part of it goes on its whole way, at most.
float sweepOf(const Door& door, const Bounds& leaf) {
    const vec3 reach = glm::max(glm::abs(leaf.min - door.pivot), glm::abs(leaf.max - door.pivot));
    return door.motion.motion == Motion::Slide ? std::abs(door.motion.distance)
                                               : std::abs(door.motion.angle) * glm::length(reach);
}

/// Takes it toward `goal` for as long as all in its way can make room. Returns whether it got
/// there.
bool advance(const Tick& tick, std::size_t index, float goal) {
    constexpr float kFastestEasing = 1.5F;
    const Wiring& wiring = *tick.world.wiring;
    const Door& door = wiring.doors()[index];
    float& share = tick.state.works.doors[index].share;
    const Bounds leaf = boundsOfLeaf(wiring, index);
    const float start = share;
    const float sweep = leaf.empty() ? 0 : sweepOf(door, leaf);
    const float travel = kFastestEasing * sweep * std::abs(goal - start);
    const int moves = static_cast<int>(std::min(travel / kLongestMove, kMostMoves - 1.0F)) + 1;
    for (int move = 1; move <= moves; ++move) {
        const float before = share;
        const float next =
            move == moves
                ? goal
                : glm::mix(start, goal, static_cast<float>(move) / static_cast<float>(moves));
        Bodies room;
        const std::span<Body> bodies =
            bodiesNear(tick, transformBounds(door.moved(next), leaf), room);
        share = next;
        wiring.pose(tick.world, tick.state.works);
        if (!std::ranges::all_of(bodies,
                                 [&](Body& body) { return nudge(tick.world.collision, body); })) {
            share = before;
            wiring.pose(tick.world, tick.state.works);
            return false;
        }
        for (const Body& body : bodies) {
            *body.position =
                body.feet == *body.position + body.below ? *body.position : body.feet - body.below;
        }
    }
    return true;
}

void moveDoor(const Tick& tick, std::size_t index) {
    DoorState& door = tick.state.works.doors[index];
    const float period = tick.world.wiring->doors()[index].motion.period;
    const auto tell = [&](EventType type) {
        tick.emit({.type = type,
                   .position = middleOfDoor(tick, index),
                   .index = static_cast<int>(index)});
    };
    if (door.share == 1 && door.untilUndone > 0 && --door.untilUndone == 0) {
        door.open = false;
        tell(EventType::DoorStart);
    }
    const float end = door.open ? 1 : 0;
    const float before = door.share;
    if (door.waited < 0) {
        if (++door.waited < -kBackingPause) {
            advance(tick, index, approach(door.share, 1 - end, kTickSeconds / period));
        }
    } else if (door.share != end) {
        const bool isFree = advance(tick, index, approach(door.share, end, kTickSeconds / period));
        door.waited = isFree ? 0 : door.waited + 1;
        if (door.waited == kPatience) {
            constexpr float kLongestBacking = 3;  // seconds
            const float seconds = std::min(kBackingShare * period, kLongestBacking);
            door.waited = -kBackingPause - 1 - static_cast<int>(seconds * kTicksPerSecond + 1);
        }
        if (door.share == end) {
            tell(EventType::DoorStop);
        }
    }
    door.moving = door.share != before;
}

}  // namespace

void sendDoor(DoorState& door, bool open, float closeAfter) {
    // What was opened for good is not closed by a trigger that only holds it open for a while.
    const bool staysOpen = open && door.open && door.untilUndone == 0;
    door.waited = door.open == open ? door.waited : 0;
    door.open = open;
    door.untilUndone =
        open && !staysOpen ? static_cast<int>(std::ceil(closeAfter * kTicksPerSecond)) : 0;
}

vec3 middleOfDoor(const Tick& tick, std::size_t door) {
    const Door& baked = tick.world.wiring->doors()[door];
    return transformPoint(baked.moved(tick.state.works.doors[door].share), baked.middle);
}

void moveDoors(const Tick& tick) {
    for (std::size_t door = 0; door < tick.world.wiring->doors().size(); ++door) {
        moveDoor(tick, door);
    }
}

}  // namespace salt::shooter::sim
