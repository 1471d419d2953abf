#include "runtime/shooter/sim/hound.hpp"

#include "common/math/transform.hpp"
#include "runtime/shooter/sim/anatomy.hpp"
#include "runtime/shooter/sim/combat.hpp"
#include "runtime/shooter/sim/mind.hpp"
#include "runtime/shooter/sim/movement.hpp"
#include "runtime/shooter/sim/player.hpp"
#include "runtime/shooter/sim/steering.hpp"

namespace salt::shooter::sim {
namespace {

// Metres and seconds.
constexpr float kAcceleration = 16;
constexpr float kCornerReach = 0.3F;
constexpr float kBraking = 1.5F;
constexpr float kLongestDrop = 1;
constexpr float kOnGrid = 0.4F;
constexpr float kPackRoom = 1.8F;
constexpr float kPlayersRoom = 1.3F;
constexpr float kStride = 0.75F;
constexpr float kCoverReach = 9;
constexpr float kNearestCover = 5;  // to the player
constexpr float kLungeRange = 5.5F;
constexpr float kLungeTime = 0.5F;
constexpr float kLungeOvershoot = 0.8F;
constexpr float kRamReach = 1.1F;
constexpr float kRamShove = 6;
constexpr float kRecovery = 0.8F;

// Shares of the speed of a fight.
constexpr float kPatrolPace = 0.32F;
constexpr float kSearchPace = 0.55F;
constexpr float kSidestepPace = 0.55F;
constexpr float kRushPace = 1.25F;

constexpr float kMostLean = radians(25);
constexpr float kLeanRate = radians(120);
constexpr float kFlankAngle = radians(55);
constexpr float kRushChance = 0.35F;
constexpr float kCoverChance = 0.3F;

vec3 raised(vec3 feet, float height) {
    return feet + vec3(0, height, 0);
}

/// How much higher `place` would be, if the ground that the hound stands on went on as it lies.
float riseTo(const Tick& tick, const Enemy& hound, vec3 place) {
    const auto floor = floorUnder(tick.world.collision, kHoundBody, hound.position, kStepHeight);
    return floor && floor->firm
               ? glm::dot(flattened(hound.position - place), floor->normal) / floor->normal.y
               : 0;
}

/// Whether `place` is within `slack` of the hound's own floor, be that level or sloping.
bool isOnItsFloor(const Tick& tick, const Enemy& hound, vec3 place, float slack) {
    const float above = place.y - hound.position.y;
    return std::abs(above) < slack || std::abs(above - riseTo(tick, hound, place)) < slack;
}

bool isTaken(const State& state, const Enemy& hound, vec3 place) {
    return std::ranges::any_of(state.enemies, [&](const Enemy& other) {
        return other.isAlive() && other.id != hound.id &&
               glm::distance(other.mind.goal, place) < kPackRoom;
    });
}

/// All of it, whichever way it stands.
bool isHidden(const World& world, vec3 feet, vec3 threat) {
    const vec3 middle = feet + kHoundAnatomy.hull.centre;
    const vec3 side = rightOf(unitOr(flattened(threat - feet))) * kHoundAnatomy.hull.radii.z;
    return !world.collision.isClear(threat, middle) &&
           !world.collision.isClear(threat, middle + side) &&
           !world.collision.isClear(threat, middle - side);
}

/// The nearest free spot that the player cannot shoot at.
const CoverPoint* findCover(const Tick& tick, const Enemy& hound) {
    const Navigation& grid = tick.world.paths.grid();
    const vec3 threat = raised(hound.mind.target, kStandingEyeHeight);
    const CoverPoint* best = nullptr;
    float nearest = kCoverReach;
    for (const CoverPoint& cover : grid.cover) {
        const vec3 place = grid.spots[cover.spot].position;
        const float distance = glm::distance(place, hound.position);
        if (distance < nearest && isOnItsFloor(tick, hound, place, kLongestDrop) &&
            glm::distance(place, threat) > kNearestCover &&
            glm::dot(cover.facing, unitOr(threat - place)) > 0.5F &&
            !isTaken(tick.state, hound, place) && isHidden(tick.world, place, threat)) {
            best = &cover;
            nearest = distance;
        }
    }
    return best;
}

/// A place with a line of fire, `angle` further round the player.
std::optional<vec3> findFiringSpot(const Tick& tick, const Enemy& hound, float angle) {
    const vec3 target = hound.mind.target;
    const float bearing = anglesOf(hound.position - target).x + angle;
    const float furthest = std::clamp(levelDistance(hound.position, target), kNearestCover + 1,
                                      std::max(tick.tuning().hound.range, kNearestCover + 1));
    for (const float share : {1.0F, 0.75F, 0.5F}) {
        const vec3 wish = target + lookDirection(bearing) * (furthest * share);
        const float height = hound.position.y + riseTo(tick, hound, wish);
        const Spot* spot = tick.world.paths.spotNear({wish.x, height, wish.z}, 1);
        if (spot != nullptr && !isTaken(tick.state, hound, spot->position) &&
            tick.world.collision.isClear(raised(spot->position, kHoundAnatomy.muzzle.y),
                                         raised(target, kCrouchingBody.height))) {
            return spot->position;
        }
    }
    return std::nullopt;
}

void adopt(const Tick& tick, Enemy& hound, Tactic tactic, vec3 goal, float patience) {
    hound.mind.tactic = tactic;
    goTo(tick, hound, goal, patience);
}

bool tryToFlank(const Tick& tick, Enemy& hound, Tactic tactic, float angle) {
    for (int attempt = 0; attempt < 2; ++attempt) {
        if (const auto place = findFiringSpot(tick, hound, angle * hound.mind.side)) {
            adopt(tick, hound, tactic, *place, 2.5F);
            return true;
        }
        hound.mind.side = -hound.mind.side;
    }
    return false;
}

void chooseTactic(const Tick& tick, Enemy& hound) {
    const Mind& mind = hound.mind;
    const float distance = glm::distance(hound.position, mind.target);
    const float range = tick.tuning().hound.range;
    const bool othersRush = std::ranges::any_of(tick.state.enemies, [&](const Enemy& other) {
        return other.isAlive() && other.id != hound.id && other.mind.tactic == Tactic::Rush;
    });
    const float whim = tick.state.random.unit();
    if (mind.tactic == Tactic::Cover && tryToFlank(tick, hound, Tactic::Peek, kFlankAngle / 4)) {
        return;
    }
    if (!mind.seesPlayer || distance > range * 1.2F) {
        adopt(tick, hound, Tactic::Advance, mind.target, 0.8F);
        return;
    }
    const bool underFire = hound.sinceHit < 1.5F;
    const bool keepsRushing = mind.tactic == Tactic::Rush && mind.untilAttack == 0;
    if (!othersRush && (keepsRushing || (whim < kRushChance && !underFire)) &&
        isOnItsFloor(tick, hound, mind.target, kStepHeight)) {
        adopt(tick, hound, Tactic::Rush, mind.target, 0.5F);
        return;
    }
    if (mind.tactic != Tactic::Cover && (underFire || whim > 1 - kCoverChance)) {
        if (const CoverPoint* cover = findCover(tick, hound)) {
            adopt(tick, hound, Tactic::Cover, tick.world.paths.grid().spots[cover->spot].position,
                  2.8F);
            return;
        }
    }
    if (!tryToFlank(tick, hound, Tactic::Flank, kFlankAngle) &&
        !tryToFlank(tick, hound, Tactic::Peek, kFlankAngle / 4)) {
        adopt(tick, hound, Tactic::Advance, distance > kLungeRange ? mind.target : hound.position,
              0.8F);
    }
}

void fight(const Tick& tick, Enemy& hound) {
    const Mind& mind = hound.mind;
    if (mind.untilPlan == 0) {
        chooseTactic(tick, hound);
    }
    const bool near = glm::distance(hound.position, mind.target) < kLungeRange;
    if (near && mayAttack(tick, hound) && isOnItsFloor(tick, hound, mind.target, kStepHeight) &&
        tick.world.paths.isStraight(hound.position, mind.target)) {
        startAction(hound, Action::Coil, tick.tuning().hound.warning * tick.difficulty().warning);
        tick.emit(hound, {EventType::LungeWarning, eyeOf(hound)});
    } else if (near || (mind.tactic != Tactic::Rush &&
                        (mind.tactic != Tactic::Cover || mind.route.isDone()))) {
        tryToFire(tick, hound);
    }
}

/// It leaps at where the player is now, so a step aside during the flight is enough.
void leap(const Tick& tick, Enemy& hound) {
    const vec3 offset = flattened(hound.mind.target - hound.position);
    const vec3 direction = unitOr(offset, lookDirection(hound.yaw));
    float length = std::min(glm::length(offset), kLungeRange);
    if (tick.world.paths.isStraight(hound.position,
                                    hound.position + direction * (length + 2 * kLungeOvershoot))) {
        length += kLungeOvershoot;
    }
    const float climb = riseTo(tick, hound, hound.position + direction * length) / kLungeTime;
    hound.velocity =
        direction * (length / kLungeTime) + vec3(0, kWalkerGravity * kLungeTime / 2 + climb, 0);
    // It moves along before it rises, and would run into the slope.
    hound.position.y +=
        headroom(tick.world.collision, kHoundBody, hound.position, climb * kTickSeconds);
    hound.grounded = false;
    startAction(hound, Action::Lunge);
    tick.emit(hound,
              {.type = EventType::Lunge, .position = middleOf(hound), .direction = direction});
}

void continueLunge(const Tick& tick, Enemy& hound) {
    Player& player = tick.state.player;
    const vec3 offset = chestOf(player) - middleOf(hound);
    const bool rams = glm::length(offset) < kRamReach &&
                      tick.world.collision.isClear(middleOf(hound), chestOf(player), Ray::Body);
    if (rams) {
        const vec3 push = unitOr(flattened(offset), lookDirection(hound.yaw));
        player.velocity += push * kRamShove;
        hound.velocity = push * (-kRamShove / 3);
        hurtPlayer(tick, tick.tuning().hound.ramDamage * tick.difficulty().damage, -push);
    }
    if (rams || hound.grounded) {
        endAttack(tick, hound);
        hound.mind.tactic = Tactic::Flank;
        startAction(hound, Action::Stagger, kRecovery);
    }
}

float paceOf(const Enemy& hound) {
    if (hound.awareness == Awareness::Engage) {
        const Tactic tactic = hound.mind.tactic;
        return tactic == Tactic::Rush ? kRushPace : tactic == Tactic::Peek ? kSidestepPace : 1;
    }
    if (hound.awareness == Awareness::Investigate && hound.mind.patrol < 0) {
        return 1;
    }
    return hound.awareness == Awareness::Patrol ? kPatrolPace : kSearchPace;
}

vec3 wantedVelocity(const Tick& tick, Enemy& hound) {
    if (hound.action != Action::Move) {
        return vec3(0);
    }
    Mind& mind = hound.mind;
    const bool wasUnderWay = !mind.route.isDone();
    const vec3 way = followRoute(mind.route, hound.position, kCornerReach);
    const float left = levelDistance(hound.position, mind.goal);
    if (wasUnderWay && mind.route.isDone() && mind.route.count == std::ssize(mind.route.corners)) {
        mind.route = tick.world.paths.route(hound.position, mind.goal);
    }
    const float speed = tick.tuning().hound.speed * paceOf(hound);
    vec3 wanted = way * speed * std::clamp(left / kBraking, 0.3F, 1.0F) +
                  elbowRoom(tick.state, hound, kPackRoom) * speed;
    const vec3 fromPlayer = hound.position - tick.state.player.position;
    if (glm::length(fromPlayer) < kPlayersRoom) {
        wanted = unitOr(flattened(fromPlayer), -lookDirection(hound.yaw)) * (speed / 2);
    }
    return wanted;
}

/// So that shots find it where it is drawn.
void lean(vec3 normal, Enemy& hound) {
    const auto follow = [&](float& angle, vec3 along) {
        const float wanted = exact::atan2(0.0F - glm::dot(normal, along), normal.y);
        angle =
            approach(angle, std::clamp(wanted, -kMostLean, kMostLean), kLeanRate * kTickSeconds);
    };
    const vec3 forward = lookDirection(hound.yaw);
    follow(hound.pitch, forward);
    follow(hound.roll, rightOf(forward));
}

/// On rough ground a hound trusts the grid: it has a grip near a spot, and on the way back to one.
/// A shelf of a later region may have no way back.
bool keepsToTheGrid(const Paths& paths, vec3 from, vec3 to) {
    const Spot* here = paths.spotNear(from, kLongestDrop);
    const Spot* there = paths.spotNear(to, kLongestDrop);
    return here != nullptr && there != nullptr && there->region <= here->region &&
           glm::distance(there->position, to) <=
               std::max(kOnGrid, glm::distance(here->position, from));
}

/// The level way to it, if a step leads off the grid onto what is too steep, or down rough ground.
std::optional<vec3> perilOf(const Paths& paths, const std::optional<Floor>& floor, vec3 from,
                            vec3 to) {
    if (!floor || !floor->collider->shape || (floor->firm && floor->height >= from.y) ||
        keepsToTheGrid(paths, from, {to.x, floor->height, to.z})) {
        return std::nullopt;
    }
    if (!floor->firm) {
        return unitOr(flattened(floor->normal));
    }
    const Spot* here = paths.spotNear(from, kLongestDrop);
    return here != nullptr ? std::optional(unitOr(flattened(to - here->position))) : std::nullopt;
}

/// Takes a tick's step, and returns the floor there if it may stand on it.
std::optional<Floor> stepOn(const World& world, Enemy& hound) {
    const vec3 before = hound.position;
    const vec3 wanted = hound.velocity;
    const auto advance = [&] {
        hound.position = before;
        slide(world.collision, kHoundBody, kStepHeight, kTickSeconds, hound.position,
              hound.velocity);
        return floorUnder(world.collision, kHoundBody, hound.position, kLongestDrop);
    };
    std::optional<Floor> floor = advance();
    // It scrambles over a steep face that stops it within the grid.
    if (glm::dot(hound.velocity, wanted) < glm::dot(wanted, wanted) / 2) {
        const vec3 above = raised(
            before + approach(vec3(0), wanted * kTickSeconds, kHoundBody.radius / 2), kStepHeight);
        const auto face = floorUnder(world.collision, kHoundBody, above, kStepHeight);
        const vec3 feet(above.x, face ? face->height : 0, above.z);
        if (face && face->normal.y < 1 && fits(world.collision, kHoundBody, feet) &&
            keepsToTheGrid(world.paths, before, feet)) {
            hound.position = feet;
            hound.velocity = wanted;
            return face;
        }
    }
    if (const auto peril = perilOf(world.paths, floor, before, hound.position)) {
        // It goes on along the brink, and a little back from it.
        constexpr float kShying = 0.5F;  // metres a second
        hound.velocity -= *peril * (std::max(glm::dot(hound.velocity, *peril), 0.0F) + kShying);
        floor = advance();
        return perilOf(world.paths, floor, before, hound.position) ? std::nullopt : floor;
    }
    return floor;
}

/// It will not walk off anything higher than kLongestDrop, nor onto what is too steep.
void walk(const Tick& tick, Enemy& hound) {
    const Collision& collision = tick.world.collision;
    const vec3 before = hound.position;
    hound.velocity = approach(flattened(hound.velocity), wantedVelocity(tick, hound),
                              kAcceleration * kTickSeconds);
    const std::optional<Floor> floor = stepOn(tick.world, hound);
    if (!floor) {
        hound.position = before;
        hound.velocity = vec3(0);
        const std::optional<Floor> kept = floorUnder(collision, kHoundBody, before, kLongestDrop);
        hound.grounded =
            kept && (kept->firm || tick.world.paths.spotNear(before, kOnGrid) != nullptr);
        return;
    }
    hound.grounded = hound.position.y - floor->height <= kStepHeight;
    if (hound.grounded) {
        hound.position.y = floor->height;
        lean(floor->normal, hound);
    }
    hound.mind.stride += levelDistance(before, hound.position) / kStride;
    if (hound.mind.stride >= 1) {
        hound.mind.stride -= 1;
        const float effort = glm::length(hound.velocity) / tick.tuning().hound.speed;
        tick.emit(hound,
                  {EventType::EnemyStep, hound.position, floor->surface, std::min(effort, 1.0F)});
    }
}

void fall(const Tick& tick, Enemy& hound) {
    const Collision& collision = tick.world.collision;
    slide(collision, kHoundBody, 0, kTickSeconds, hound.position, hound.velocity);
    if (const auto floor = drop(collision, kHoundBody, kWalkerGravity, kTickSeconds, hound.position,
                                hound.velocity)) {
        hound.grounded = true;
        tick.emit(hound, {EventType::EnemyStep, hound.position, floor->surface});
    } else if (hound.isAlive() && hound.position.y < tick.world.level.extent.min.y) {
        hurtEnemy(tick, hound, {.points = 1e9F, .position = middleOf(hound)});
    }
}

}  // namespace

void updateHound(const Tick& tick, Enemy& hound) {
    if (hound.isAlive()) {
        perceive(tick, hound);
        continueAction(tick, hound);
        if (hound.action == Action::Coil && hound.progress() >= 1) {
            leap(tick, hound);
        } else if (hound.action == Action::Lunge) {
            continueLunge(tick, hound);
        } else if (hound.awareness != Awareness::Engage) {
            hound.mind.tactic = Tactic::Advance;
            roam(tick, hound);
        } else if (hound.action == Action::Move && hound.grounded) {
            fight(tick, hound);
        }
        if (hound.grounded) {
            turnHead(tick, hound);
        }
    }
    if (hound.grounded) {
        walk(tick, hound);
    } else {
        fall(tick, hound);
    }
    if (hound.action == Action::Dying && hound.progress() >= 1) {
        explode(tick, hound);
    }
}

}  // namespace salt::shooter::sim
