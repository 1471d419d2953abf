#include "runtime/shooter/sim/body.hpp"

#include <algorithm>
#include <cmath>

#include "runtime/shooter/sim/state.hpp"

namespace salt::shooter::sim {
namespace {

/// Less overlap than this is contact, so that rounding cannot trap a body.
constexpr float kSkin = 0.001F;  // metres
constexpr int kMostPushes = 4;
constexpr float kTerminalSpeed = 40;  // metres a second

/// From the nearest point of the box's footprint to the cylinder's axis.
vec3 offsetFrom(const Bounds& box, vec3 feet) {
    const vec3 offset = feet - glm::clamp(feet, box.min, box.max);
    return {offset.x, 0, offset.z};
}

/// Visits each box that cuts the cylinder's footprint between two heights above its feet.
template <typename Visit>
void forEachCutting(const Collision& collision, float radius, vec3 feet, float low, float high,
                    Visit&& visit) {
    const Bounds region{feet + vec3(-radius, low, -radius), feet + vec3(radius, high, radius)};
    collision.forEachIn(region, [&](const Collider& collider) {
        if (glm::length(offsetFrom(collider.box, feet)) < radius - kSkin) {
            visit(collider);
        }
    });
}

/// Pushes the cylinder out of everything higher than `step`, the deepest overlap first.
bool pushOut(const Collision& collision, Cylinder body, float step, vec3& feet, vec3& velocity) {
    for (int push = 0; push <= kMostPushes; ++push) {
        vec3 offset(0);
        float gap = body.radius;
        forEachCutting(collision, body.radius, feet, step + kSkin, body.height - kSkin,
                       [&](const Collider& collider) {
                           const vec3 away = offsetFrom(collider.box, feet);
                           if (glm::length(away) < gap) {
                               gap = glm::length(away);
                               offset = away;
                           }
                       });
        if (gap == body.radius) {
            return true;
        }
        if (gap == 0) {
            return false;
        }
        const vec3 normal = offset / gap;
        feet += normal * (body.radius - gap);
        velocity -= normal * std::min(glm::dot(velocity, normal), 0.0F);
    }
    return false;
}

bool tryMove(const Collision& collision, Cylinder body, float step, float seconds, vec3& feet,
             vec3& velocity) {
    vec3 moved = feet + vec3(velocity.x, 0, velocity.z) * seconds;
    vec3 kept = velocity;
    if (!pushOut(collision, body, step, moved, kept)) {
        return false;
    }
    if (const auto ledge = floorUnder(collision, body, moved + vec3(0, step, 0), step)) {
        moved.y = std::max(moved.y, ledge->height);
    }
    if (!fits(collision, body, moved)) {
        return false;
    }
    feet = moved;
    velocity = kept;
    return true;
}

}  // namespace

bool fits(const Collision& collision, Cylinder body, vec3 feet) {
    bool free = true;
    forEachCutting(collision, body.radius, feet, kSkin, body.height - kSkin,
                   [&](const Collider&) { free = false; });
    return free;
}

std::optional<Floor> floorUnder(const Collision& collision, Cylinder body, vec3 feet, float depth) {
    std::optional<Floor> floor;
    forEachCutting(collision, body.radius, feet, -depth, kSkin, [&](const Collider& collider) {
        const float top = collider.box.max.y;
        if (top <= feet.y + kSkin && (!floor || top > floor->height)) {
            floor = {top, collider.surface};
        }
    });
    return floor;
}

float headroom(const Collision& collision, Cylinder body, vec3 feet, float rise) {
    float room = rise;
    forEachCutting(collision, body.radius, feet, body.height, body.height + rise,
                   [&](const Collider& collider) {
                       room = std::min(room, collider.box.min.y - feet.y - body.height);
                   });
    return std::max(room, 0.0F);
}

void slide(const Collision& collision, Cylinder body, float step, float seconds, vec3& feet,
           vec3& velocity) {
    // No move is longer than half the radius, so the axis never reaches a wall, however thin.
    const float distance = glm::length(vec2(velocity.x, velocity.z)) * seconds;
    const int moves = static_cast<int>(std::ceil(distance * 2 / body.radius));
    for (int move = 0; move < moves; ++move) {
        const float share = seconds / static_cast<float>(moves);
        // A ledge with no room above it is a wall.
        if (!tryMove(collision, body, step, share, feet, velocity) &&
            !tryMove(collision, body, 0, share, feet, velocity)) {
            velocity = {0, velocity.y, 0};
            return;
        }
    }
}

std::optional<Floor> drop(const Collision& collision, Cylinder body, float gravity, vec3& feet,
                          vec3& velocity) {
    const float speed = std::max(velocity.y - gravity * kTickSeconds, -kTerminalSpeed);
    const float rise = (velocity.y + speed) * 0.5F * kTickSeconds;
    if (rise > 0) {
        const float room = headroom(collision, body, feet, rise);
        feet.y += room;
        velocity.y = room < rise ? 0 : speed;
        return std::nullopt;
    }
    const std::optional<Floor> floor = floorUnder(collision, body, feet, -rise);
    feet.y = floor ? floor->height : feet.y + rise;
    velocity.y = floor ? 0 : speed;
    return floor;
}

}  // namespace salt::shooter::sim
