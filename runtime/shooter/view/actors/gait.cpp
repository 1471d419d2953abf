#include "runtime/shooter/view/actors/gait.hpp"

#include <algorithm>
#include <utility>

#include "runtime/shooter/sim/steering.hpp"

namespace salt::shooter::view::actors {
namespace {

// Metres and seconds.
constexpr float kHalfStride = 0.36F;  ///< the furthest a foot lands ahead of home or trails it
constexpr float kTolerance = 0.07F;   ///< of a foot's place, before its pair steps
constexpr float kSlowestSwing = 0.26F;
constexpr float kFastestSwing = 0.085F;
constexpr float kLongestStep = 1.0F / 120;
constexpr int kMostSteps = 60;
constexpr float kRun = 5;
constexpr float kStepUp = 0.5F;
constexpr float kLeastRoom = 0.25F;  ///< between a hip and its foot
/// A planted leg that is this straight must lift, even if the other pair is still in the air.
constexpr float kStraightest = 0.995F;
constexpr vec2 kMostTilt(0.55F, 0.3F);  // pitch and roll

/// `foot` in the plane in which the thigh and the shin move: how far down, and how far back.
vec2 inPlaneOf(const Leg& leg, vec3 foot) {
    const vec3 offset = foot - leg.hip;
    return {
        std::sqrt(std::max(offset.x * offset.x + offset.y * offset.y - leg.out * leg.out, 1e-6F)),
        offset.z};
}

/// The angle of a triangle between the sides `first` and `second`.
float angleBetween(float first, float second, float opposite) {
    return std::acos(
        std::clamp((first * first + second * second - opposite * opposite) / (2 * first * second),
                   -1.0F, 1.0F));
}

/// What an action adds to the body's height, pitch and roll.
vec3 postureOf(const sim::Enemy& hound) {
    const float side = hound.id % 2 == 0 ? 1 : -1;
    const vec3 fallen(-0.49F, -0.08F, 0.3F * side);
    switch (hound.action) {
        case sim::Action::Charge:
        case sim::Action::Burst:
            return {-0.06F, 0.02F, 0};
        case sim::Action::Coil:
            return vec3(-0.19F, 0.17F, 0.03F * std::sin(hound.actionTime * 40)) *
                   smootherstep(0, 0.6F, hound.progress());
        case sim::Action::Stagger:
            return vec3(-0.1F, -0.05F, 0.2F * side * std::sin(hound.actionTime * 16)) *
                   (1 - hound.progress());
        case sim::Action::Dying:
            // The front legs go first.
            return fallen * smootherstep(0.1F, 0.8F, hound.progress()) +
                   vec3(0, -0.3F * std::sin(kPi * hound.progress()), 0);
        case sim::Action::Wreck:
            return fallen;
        default:
            return vec3(0);
    }
}

}  // namespace

LegPose solveLeg(const Leg& leg, vec3 foot) {
    const vec3 offset = foot - leg.hip;
    const vec2 planar = inPlaneOf(leg, foot);
    const float span = glm::length(planar);
    const float roll = std::atan2(offset.y, offset.x) - std::atan2(-planar.x, leg.out);
    const float pitch =
        std::atan2(-planar.y, planar.x) + leg.knee * angleBetween(leg.thigh, span, leg.shin);
    const float fold = kPi - angleBetween(leg.thigh, leg.shin, span);
    LegPose pose;
    pose.hip = translation(leg.hip) * orientation(0, 0, roll);
    pose.thigh = pose.hip * translation({leg.out, 0, 0}) * orientation(0, pitch);
    pose.shin = pose.thigh * translation({0, -leg.thigh, 0}) * orientation(0, -leg.knee * fold);
    return pose;
}

mat4 Gait::body() const {
    const vec3 carried = carriage_.value;
    return translation({position_.x, carried.x, position_.z}) *
           orientation(yaw_, carried.y, carried.z);
}

bool Gait::isPlanted(int leg) const {
    return !airborne_ && pairs_[leg == 0 || leg == 3 ? 0 : 1].swing >= 1;
}

vec3 Gait::homeOf(int leg) const {
    return position_ + transformDirection(orientation(yaw_), legs_[leg].home);
}

/// The velocity of a foot's home, as the hound walks and turns.
vec3 Gait::driftOf(int leg) const {
    return velocity_ + glm::cross(vec3(0, turnRate_, 0), homeOf(leg) - position_);
}

/// As far ahead of where its home will be as it is going to trail behind it.
vec3 Gait::landingOf(int leg, float secondsAway) const {
    const vec3 drift = driftOf(leg);
    return homeOf(leg) + drift * secondsAway +
           sim::approach(vec3(0), drift * (kSlowestSwing / 2), kHalfStride);
}

/// The ground at `wish`; or nearer the hound, if that is in a wall or over an edge.
vec3 Gait::footing(vec3 wish, int leg, const Collision& ground) const {
    constexpr float kSteepest = 0.8F;
    const vec3 ankle(0, legs_[leg].home.y, 0);
    const vec3 outward = sim::flattened(wish - position_);
    for (const float share : {1.0F, 0.8F, 0.6F}) {
        const float range = glm::length(outward) * share;
        const float rise = std::max(kStepUp, kSteepest * range);
        const auto hit = ground.cast(position_ + outward * share + vec3(0, rise, 0), {0, -1, 0},
                                     rise + 0.25F + kSteepest * range, Ray::Body);
        if (hit && hit->distance > 0) {
            return hit->position + ankle;
        }
    }
    return position_ + outward * 0.6F + ankle;
}

float Gait::lagOf(const Pair& pair) const {
    float lag = 0;
    for (const int leg : pair.legs) {
        lag = std::max(lag, sim::levelDistance(feet_[leg].position, landingOf(leg, 0)));
    }
    return lag;
}

/// Until a planted pair trails as far as it may.
float Gait::timeLeftTo(const Pair& pair) const {
    float least = kSlowestSwing;
    for (const int leg : pair.legs) {
        const vec3 drift = driftOf(leg);
        const float trailing = glm::dot(homeOf(leg) - feet_[leg].position, sim::unitOr(drift));
        least = std::min(least, (kHalfStride - trailing) / std::max(glm::length(drift), 1e-3F));
    }
    return std::max(least, 1e-3F);
}

bool Gait::isOverstretched(const Pair& pair) const {
    const mat4 toBody = rigidInverse(body());
    return std::ranges::any_of(pair.legs, [&](int index) {
        const Leg& leg = legs_[index];
        return glm::length(inPlaneOf(leg, transformPoint(toBody, feet_[index].position))) >
               kStraightest * (leg.thigh + leg.shin);
    });
}

void Gait::lift(Pair& pair, float swing) {
    pair.swing = swing;
    pair.rate = 1 / kFastestSwing;
    for (const int leg : pair.legs) {
        feet_[leg].liftedFrom = feet_[leg].position;
    }
}

/// A step is timed to land just as the other pair runs out of stride.
void Gait::swing(Pair& pair, const Pair& other, const Collision& ground, float seconds) {
    if (other.swing >= 1) {
        pair.rate =
            std::clamp((1 - pair.swing) / timeLeftTo(other), 1 / kSlowestSwing, 1 / kFastestSwing);
    }
    pair.swing = std::min(pair.swing + pair.rate * seconds, 1.0F);
    for (const int leg : pair.legs) {
        Foot& foot = feet_[leg];
        const vec3 landing = footing(landingOf(leg, (1 - pair.swing) / pair.rate), leg, ground);
        const float clearance =
            std::min(0.05F + 0.13F * glm::distance(foot.liftedFrom, landing), 0.2F);
        foot.position = glm::mix(foot.liftedFrom, landing, glm::smoothstep(0.0F, 1.0F, pair.swing));
        foot.support = foot.position.y - legs_[leg].home.y;
        foot.position.y += clearance * 4 * pair.swing * (1 - pair.swing);
    }
}

void Gait::step(const sim::Enemy& hound, const Collision& ground, float seconds) {
    if (std::exchange(airborne_, false)) {
        lift(pairs_[0], 0.3F);
        lift(pairs_[1], 0);
    }
    for (std::size_t index = 0; index < pairs_.size(); ++index) {
        if (pairs_[index].swing < 1) {
            swing(pairs_[index], pairs_[1 - index], ground, seconds);
        }
    }
    carry(hound, seconds);
    if (hound.isAlive() && pairs_[0].swing >= 1 && pairs_[1].swing >= 1) {
        Pair& furthest = pairs_[lagOf(pairs_[0]) >= lagOf(pairs_[1]) ? 0 : 1];
        if (lagOf(furthest) > kTolerance) {
            lift(furthest, 0);
        }
    }
    for (Pair& pair : pairs_) {
        if (pair.swing >= 1 && isOverstretched(pair)) {
            lift(pair, 0);
        }
    }
}

/// The body rides over the plane of its feet, lower at speed, and leans into its turns.
void Gait::carry(const sim::Enemy& hound, float seconds) {
    const float front = (feet_[0].support + feet_[1].support) / 2;
    const float hind = (feet_[2].support + feet_[3].support) / 2;
    const float rightOverLeft =
        (feet_[1].support + feet_[3].support - feet_[0].support - feet_[2].support) / 2;
    const vec3 base = legs_[3].home - legs_[0].home;
    const float effort = std::min(glm::length(velocity_) / kRun, 1.0F);
    const float swing = std::min(pairs_[0].swing, pairs_[1].swing);
    const float bob = 4 * swing * (1 - swing) * std::min(3 * effort, 1.0F);
    const float rock = pairs_[0].swing < 1 ? bob : -bob;
    const vec2 tilt(
        std::atan2(front - hind, base.z) - 0.04F * effort,
        0.6F * std::atan2(rightOverLeft, base.x) + 0.04F * turnRate_ * effort + 0.03F * rock);
    const float height = (front + hind) / 2 + rideHeight_ - 0.1F * effort + 0.03F * bob -
                         0.12F * std::abs(front - hind);
    carriage_.advance(seconds,
                      vec3(height, glm::clamp(tilt, -kMostTilt, kMostTilt)) + postureOf(hound));
    // On stairs the springs lag, and a hip would sink to the level of its own foot.
    for (int leg = 0; leg < std::ssize(feet_) && hound.isAlive(); ++leg) {
        const float room = transformPoint(body(), legs_[leg].hip).y - feet_[leg].position.y;
        carriage_.value.x += std::max(kLeastRoom - room, 0.0F);
    }
}

/// In the air the front legs reach out and the hind ones trail.
void Gait::fly(const sim::Enemy& hound, vec3 travel, float seconds) {
    constexpr float kLimbRate = 22;  // a second
    airborne_ = true;
    carriage_.value.x += travel.y;
    const float pitch = std::clamp(0.07F * hound.velocity.y, -0.3F, 0.3F);
    carriage_.advance(seconds, {position_.y + rideHeight_, pitch, 0});
    for (std::size_t leg = 0; leg < feet_.size(); ++leg) {
        const vec3 stretch = legs_[leg].home.z < 0 ? vec3(0, 0.36F, -0.5F) : vec3(0, 0.2F, 0.45F);
        const vec3 wanted =
            transformPoint(body(), legs_[leg].home + stretch - vec3(0, rideHeight_, 0));
        feet_[leg].position =
            glm::mix(feet_[leg].position + travel, wanted, easing(kLimbRate, seconds));
        feet_[leg].support = position_.y;
    }
}

void Gait::restart(const sim::Enemy& hound, const Collision& ground) {
    *this = Gait(legs_, rideHeight_);
    position_ = hound.position;
    yaw_ = hound.yaw;
    for (int leg = 0; leg < std::ssize(feet_); ++leg) {
        feet_[leg].position = footing(homeOf(leg), leg, ground);
        feet_[leg].support = feet_[leg].position.y - legs_[leg].home.y;
    }
    constexpr float kSettled = 10;  // seconds
    carry(hound, kSettled);
}

/// A long frame is walked in short steps along the way that the hound went.
void Gait::update(const sim::Enemy& hound, const Collision& ground, float seconds) {
    if (seconds <= 0) {
        return;
    }
    const int steps =
        std::clamp(static_cast<int>(std::ceil(seconds / kLongestStep - 0.01F)), 1, kMostSteps);
    const float share = 1 / static_cast<float>(steps);
    const vec3 travel = hound.position - position_;
    const float turn = sim::wrapAngle(hound.yaw - yaw_);
    // Not Enemy::velocity, which goes on while it pushes against a wall.
    velocity_ = sim::flattened(travel) / seconds;
    turnRate_ = turn / seconds;
    for (int at = 0; at < steps; ++at) {
        position_ += travel * share;
        yaw_ = sim::wrapAngle(yaw_ + turn * share);
        if (hound.grounded) {
            step(hound, ground, seconds * share);
        } else {
            fly(hound, travel * share, seconds * share);
        }
    }
}

}  // namespace salt::shooter::view::actors
