#include "runtime/shooter/sim/gull.hpp"

#include "common/math/transform.hpp"
#include "runtime/shooter/sim/combat.hpp"
#include "runtime/shooter/sim/mind.hpp"
#include "runtime/shooter/sim/movement.hpp"
#include "runtime/shooter/sim/steering.hpp"

namespace salt::shooter::sim {
namespace {

// Metres and seconds. The body is narrower than the rotors, to pass wherever a walker can; the
// feelers keep the rotors off the walls.
constexpr float kCruiseHeight = 3.6F;
constexpr float kLowHeight = 1.4F;
constexpr float kFightHeight = 4.2F;
constexpr float kFeeler = 1.3F;
constexpr float kLookAhead = 0.6F;
constexpr float kCornerReach = 0.7F;
constexpr float kFlockRoom = 3;
constexpr float kLongestFall = 3;

// A critically damped PD controller on the position.
constexpr float kStiffness = 6.25F;
constexpr float kDamping = 5;
constexpr float kMostThrust = 14;  // metres a second squared, beyond hovering
constexpr float kRepulsion = 12;

constexpr float kTrueGravity = 9.81F;
constexpr float kMostBank = radians(32);
constexpr float kBankRate = 9;
constexpr float kOrbitLead = radians(22);
constexpr float kDeathSpin = 9;  // radians a second
constexpr float kRoamingPace = 0.45F;
constexpr float kAimingPace = 0.35F;

bool canFly(const Tick& tick, vec3 from, vec3 to) {
    return tick.world.collision.isClear(from, to, Ray::Body);
}

/// The next point of a circle round the player from which it still sees them. Where walls leave no
/// room the circle shrinks and sinks, and at a dead end it turns back.
vec3 orbitPoint(const Tick& tick, Enemy& gull) {
    Mind& mind = gull.mind;
    const vec3 head = mind.target + vec3(0, kStandingEyeHeight, 0);
    const float bearing = anglesOf(gull.position - head).x + kOrbitLead * mind.side;
    const float bob = 0.6F * exact::sin(3 * bearing + static_cast<float>(gull.id % 7));
    for (const float share : {1.0F, 0.7F, 0.45F}) {
        const vec3 point = head + (lookDirection(bearing) * tick.tuning().gull.range +
                                   vec3(0, kFightHeight - kStandingEyeHeight + bob, 0)) *
                                      share;
        if (tick.world.collision.isClear(point, head) && canFly(tick, gull.position, point)) {
            return point;
        }
    }
    mind.side = -mind.side;
    return gull.position;
}

/// Over the next corner of a walker's route, as high as the way there allows. That takes it
/// through doors and under roofs, where steering alone would leave it against a wall.
vec3 routePoint(const Tick& tick, Enemy& gull) {
    Route& route = gull.mind.route;
    followRoute(route, gull.position, kCornerReach);
    const vec3 corner =
        route.count == 0 ? gull.mind.goal : route.corners[std::min(route.next, route.count - 1)];
    for (const float height : {kCruiseHeight, (kCruiseHeight + kLowHeight) / 2, kLowHeight}) {
        const vec3 point = corner + vec3(0, height, 0);
        if (canFly(tick, gull.position + kGullBelly, point + kGullBelly) &&
            canFly(tick, gull.position - kGullBelly, point - kGullBelly) &&
            canFly(tick, point - kGullBelly, corner - kGullBelly)) {
            return point;
        }
    }
    const vec3 low = corner + vec3(0, kLowHeight, 0);
    const vec3 beneath(gull.position.x, low.y, gull.position.z);
    if (canFly(tick, gull.position, beneath) && canFly(tick, beneath, low)) {
        return beneath + unitOr(low - beneath) * kCornerReach;
    }
    const float climb = gull.position.y < tick.world.level.extent.max.y ? kFeeler : 0;
    return {corner.x, gull.position.y + climb, corner.z};
}

vec3 chooseWaypoint(const Tick& tick, Enemy& gull) {
    Mind& mind = gull.mind;
    if (gull.awareness == Awareness::Engage && mind.seesPlayer) {
        if (mind.untilPlan == 0 || mind.route.count > 0) {
            constexpr float kBetweenPoints = 0.3F;  // seconds
            mind.goal = orbitPoint(tick, gull);
            mind.route = {};
            mind.untilPlan = kBetweenPoints;
            mind.tactic = Tactic::Flank;
        }
        return mind.goal;
    }
    if (mind.tactic == Tactic::Flank) {
        mind.tactic = Tactic::Advance;
        mind.untilPlan = 0;
    }
    roam(tick, gull);
    return routePoint(tick, gull);
}

/// Away from what is near on any side, and from what it is about to fly into.
vec3 avoidance(const Tick& tick, const Enemy& gull) {
    vec3 push(0);
    const auto feel = [&](vec3 direction, float reach) {
        if (const auto hit =
                tick.world.collision.cast(gull.position, direction, reach, Ray::Body)) {
            push += hit->normal * (1 - hit->distance / reach);
        }
    };
    for (int axis = 0; axis < 3; ++axis) {
        vec3 direction(0);
        direction[axis] = 1;
        feel(direction, kFeeler);
        feel(-direction, kFeeler);
    }
    if (const float speed = glm::length(gull.velocity); speed > 1) {
        feel(gull.velocity / speed, speed * kLookAhead);
    }
    return push + elbowRoom(tick.state, gull, kFlockRoom);
}

vec3 limited(vec3 vector, float most) {
    return approach(vec3(0), vector, most);
}

vec3 thrustFor(const Tick& tick, const Enemy& gull, vec3 waypoint) {
    const bool hurries = gull.awareness == Awareness::Engage ||
                         (gull.awareness == Awareness::Investigate && gull.mind.patrol < 0);
    const float pace = gull.action != Action::Move ? kAimingPace : hurries ? 1 : kRoamingPace;
    // The error is capped where its pull equals the damping at the speed wanted.
    const vec3 error =
        limited(waypoint - gull.position, tick.tuning().gull.speed * pace * kDamping / kStiffness);
    return limited(
        error * kStiffness - gull.velocity * kDamping + avoidance(tick, gull) * kRepulsion,
        kMostThrust);
}

/// Rotors push only along the body's up, so the body leans to where it accelerates, drag included.
void bank(Enemy& gull, vec3 thrust) {
    constexpr float kDrag = 0.35F;  // a second
    const vec3 lean = (thrust + gull.velocity * kDrag) / kTrueGravity;
    const vec3 forward = lookDirection(gull.yaw);
    const auto follow = [](float& angle, float slope) {
        const float wanted = std::clamp(-exact::atan2(slope, 1.0F), -kMostBank, kMostBank);
        angle += (wanted - angle) * kBankRate * kTickSeconds;
    };
    follow(gull.pitch, glm::dot(lean, forward));
    follow(gull.roll, glm::dot(lean, rightOf(forward)));
}

/// Returns whether it came down on something.
bool travel(const Tick& tick, Enemy& gull, float gravity) {
    vec3 belly = gull.position + kGullBelly;
    slide(tick.world.collision, kGullBody, 0, kTickSeconds, belly, gull.velocity);
    const bool landed =
        drop(tick.world.collision, kGullBody, gravity, kTickSeconds, belly, gull.velocity)
            .has_value();
    gull.position = belly - kGullBelly;
    return landed;
}

void crash(const Tick& tick, Enemy& gull) {
    const Level& level = tick.world.level;
    gull.yaw = wrapAngle(gull.yaw + gull.mind.side * kDeathSpin * kTickSeconds);
    gull.roll = approach(gull.roll, gull.mind.side * kMostBank, kTickSeconds);
    gull.grounded = travel(tick, gull, kTrueGravity);
    const bool sunk = gull.position.y < (level.sea ? level.sea->level : level.extent.min.y);
    if (gull.grounded || sunk || gull.actionTime > kLongestFall) {
        explode(tick, gull);
        if (!gull.grounded) {
            gull = {};
        }
    }
}

}  // namespace

void updateGull(const Tick& tick, Enemy& gull) {
    if (!gull.isAlive()) {
        crash(tick, gull);
        return;
    }
    perceive(tick, gull);
    continueAction(tick, gull);
    tryToFire(tick, gull);
    const vec3 thrust = thrustFor(tick, gull, chooseWaypoint(tick, gull));
    gull.velocity += thrust * kTickSeconds;
    travel(tick, gull, 0);
    turnHead(tick, gull);
    bank(gull, thrust);
}

}  // namespace salt::shooter::sim
