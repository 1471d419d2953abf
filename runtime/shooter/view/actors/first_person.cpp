#include "runtime/shooter/view/actors/first_person.hpp"

#include <algorithm>
#include <span>
#include <utility>

#include "runtime/shooter/sim/steering.hpp"

namespace salt::shooter::view::actors {
namespace {

using sim::EventType;
using sim::Handling;

constexpr vec3 degrees(float yaw, float pitch, float roll) {
    return {radians(yaw), radians(pitch), radians(roll)};
}

// In the eye's space.
constexpr Placement kHip{{0.14F, -0.112F, -0.32F}, degrees(5.5F, 1, -5)};
constexpr Placement kSprinting{{0.13F, -0.095F, -0.37F}, degrees(36, -7, 6)};
constexpr Placement kCutting{{0.22F, -0.22F, -0.3F}, degrees(-4, -14, -10)};
constexpr Placement kStowed{{0.14F, -0.42F, -0.22F}, degrees(25, -40, 15)};
constexpr Placement kCutterShown{{-0.15F, -0.125F, -0.42F}, degrees(24, 6, -10)};
constexpr Placement kAtBelt{{-0.14F, -0.5F, -0.34F}, degrees(10, -30, 0)};
constexpr std::array<vec3, 2> kElbows = {{{-0.2F, -0.37F, -0.27F}, {0.32F, -0.36F, 0.02F}}};
constexpr float kEyeRelief = 0.165F;  // metres from the eye to the sight

// Offsets from the stance.
constexpr Placement kCrouched{{-0.012F, 0.004F, 0.012F}, degrees(0, 0, 7)};
constexpr Placement kWellShown{{-0.005F, 0.085F, -0.085F}, degrees(24, 15, -26)};
constexpr Placement kWellWaiting{{0.005F, 0.075F, -0.08F}, degrees(20, 18, -33)};
constexpr Placement kHandleShown{{0.005F, 0.035F, -0.06F}, degrees(14, 7, -12)};
constexpr Placement kWoundUp{{0.06F, -0.01F, 0.09F}, degrees(-9, 7, -18)};
constexpr Placement kStriking{{-0.07F, 0.075F, -0.2F}, degrees(52, 9, 58)};

// The values of Rifle::progress between which the magazine is in the hand, and is out of sight.
constexpr float kGrabAt = sim::kMagazineOutAt - 0.05F;
constexpr float kSwapAt = 0.39F;
constexpr float kLetGoAt = sim::kMagazineInAt + 0.04F;

constexpr std::array<Keyframe, 6> kReload = {{{0, {}},
                                              {kGrabAt, kWellShown},
                                              {kSwapAt, kWellWaiting},
                                              {sim::kMagazineInAt, kWellShown},
                                              {0.7F, kWellShown},
                                              {1, {}}}};
constexpr std::array<Keyframe, 7> kEmptyReload = {{{0, {}},
                                                   {kGrabAt, kWellShown},
                                                   {kSwapAt, kWellWaiting},
                                                   {kLetGoAt, kWellShown},
                                                   {0.77F, kHandleShown},
                                                   {sim::kBoltReleaseAt + 0.02F, kHandleShown},
                                                   {1, {}}}};
constexpr std::array<Keyframe, 5> kMelee = {
    {{0, {}}, {0.13F, kWoundUp}, {sim::kMeleeStrikeAt, kStriking}, {0.42F, kStriking}, {1, {}}}};

/// What aiming leaves of the sway, and of the kick's turn.
constexpr float kAimedSway = 0.12F;
constexpr float kAimedKick = 0.22F;
constexpr float kBoltCycle = 0.075F;  // seconds
constexpr float kTriggerPull = radians(-16);

Placement operator+(const Placement& first, const Placement& second) {
    return {first.position + second.position, first.angles + second.angles};
}

Placement operator*(const Placement& placement, float share) {
    return {placement.position * share, placement.angles * share};
}

Placement operator-(const Placement& first, const Placement& second) {
    return first + second * -1;
}

Placement blend(const Placement& from, const Placement& to, float share) {
    return from + (to - from) * share;
}

/// The inverse of Placement::matrix.
Placement placementOf(const mat4& matrix) {
    const vec2 look = sim::anglesOf(-vec3(matrix[2]));
    return {matrix[3], {look, std::atan2(matrix[0].y, matrix[1].y)}};
}

Placement sample(std::span<const Keyframe> keys, float progress) {
    std::size_t next = 1;
    while (next + 1 < keys.size() && keys[next].at < progress) {
        ++next;
    }
    return blend(keys[next - 1].placement, keys[next].placement,
                 smootherstep(keys[next - 1].at, keys[next].at, progress));
}

/// The left hand's way to the magazine, down to the pouch, and back with a fresh one.
std::vector<Keyframe> magazineChange(const Placement& foregrip, const Placement& magazine) {
    const Placement drawn = magazine + Placement{{0, -0.075F, -0.014F}, degrees(0, 8, 0)};
    const Placement pouch = magazine + Placement{{-0.02F, -0.4F, 0.16F}, degrees(10, -25, 25)};
    return {{0, foregrip},
            {kGrabAt, magazine},
            {sim::kMagazineOutAt - 0.02F, magazine},
            {sim::kMagazineOutAt + 0.06F, drawn},
            {kSwapAt - 0.02F, pouch},
            {kSwapAt + 0.02F, pouch},
            {sim::kMagazineInAt - 0.07F, drawn},
            {sim::kMagazineInAt, magazine},
            {kLetGoAt, magazine}};
}

/// `frame`, turned the shortest way until its +Z points at `target`.
mat4 pointedAt(const mat4& frame, vec3 target) {
    const vec3 along = sim::unitOr(target - vec3(frame[3]), frame[2]);
    const vec3 axis = glm::cross(vec3(frame[2]), along);
    const float angle = std::atan2(glm::length(axis), glm::dot(vec3(frame[2]), along));
    return translation(frame[3]) * rotation(sim::unitOr(axis, frame[0]), angle) * mat4(mat3(frame));
}

bool isReloading(const sim::Rifle& rifle) {
    return rifle.handling == Handling::Reload || rifle.handling == Handling::EmptyReload;
}

}  // namespace

FirstPerson::FirstPerson(const Rig& rifle, const Rig& hands)
    : rifle_(rifle),
      hands_(hands),
      muzzle_(rifle.node("muzzle")),
      port_(rifle.node("port")),
      sight_(rifle.node("sight")),
      bolt_(rifle.node("bolt")),
      trigger_(rifle.node("trigger")),
      magazine_(rifle.node("magazine")),
      round_(rifle.node("round")),
      leftHand_(hands.node("left_hand")),
      cutter_(hands.node("cutter")),
      cutterBar_(hands.node("cutter_bar")),
      forearms_{hands.node("left_forearm"), hands.node("right_forearm")},
      sightRadius_(rifle.number(sight_, "radius")),
      boltTravel_(rifle.number(bolt_, "travel")),
      aimed_{vec3(0, 0, -kEyeRelief) - rifle.restPosition(sight_)},
      onForegrip_(placementOf(hands.rest(leftHand_))) {
    for (std::size_t joint = 0; joint < fingerJoints_.size(); ++joint) {
        fingerJoints_[joint] = hands.node("trigger_finger_" + std::to_string(joint));
        fingerPulls_[joint] = hands.number(fingerJoints_[joint], "pull");
    }
    const mat4& hold = rifle.rest(rifle.node("magazine_hold"));
    magazineInHand_ = rigidInverse(hold) * rifle.rest(magazine_);

    reloadHand_ = magazineChange(onForegrip_, placementOf(hold));
    emptyReloadHand_ = reloadHand_;
    reloadHand_.push_back({0.88F, onForegrip_});
    const Placement onBolt = placementOf(rifle.rest(rifle.node("bolt_hold")));
    const Placement drawnBack = onBolt + Placement{{0, 0, boltTravel_}};
    emptyReloadHand_.insert(
        emptyReloadHand_.end(),
        {{sim::kBoltReleaseAt - 0.06F, drawnBack},
         {sim::kBoltReleaseAt - 0.02F, drawnBack + Placement{{0, 0, 0.012F}}},
         {sim::kBoltReleaseAt + 0.04F, drawnBack + Placement{{-0.04F, -0.02F, 0}}},
         {0.97F, onForegrip_}});
    keyed_.hand = onForegrip_;
}

/// The rifle has inertia: each change in the head's turn or the body's speed leaves it behind.
void FirstPerson::feelMotion(const sim::Player& player) {
    constexpr float kMostTurn = 0.5F;  // radians a frame that count
    constexpr float kMostJolt = 8;     // metres a second
    const vec2 turn =
        glm::clamp(vec2(sim::wrapAngle(player.yaw - before_.yaw), player.pitch - before_.pitch),
                   -kMostTurn, kMostTurn);
    const vec3 jolt =
        glm::clamp(transformDirection(orientation(-player.yaw), player.velocity - before_.velocity),
                   -kMostJolt, kMostJolt);
    lean_.velocity += vec3(-2.2F * turn.x, -2.2F * turn.y, 3 * turn.x - 0.1F * jolt.x);
    lean_.velocity.y -= 0.07F * jolt.y;
    shift_.velocity += vec3(0.45F * turn.x, -0.45F * turn.y, 0) - jolt * vec3(0.03F, 0.045F, 0.04F);
}

void FirstPerson::feelEvent(const sim::Event& event) {
    Random random(deriveSeed(static_cast<std::uint32_t>(event.index), "kick"));
    const float sideways = random.spread(1);
    const float twist = random.spread(1);
    switch (event.type) {
        case EventType::Shot:
            kick_.velocity += vec3(1.45F, 1.5F, 1.6F * twist);
            lean_.velocity += vec3(0.12F * sideways, 0.08F, 0);
            break;
        case EventType::MagazineOut:
            kick_.velocity += vec3(0, -1, 1.2F);
            break;
        case EventType::MagazineIn:
            shift_.velocity += vec3(0.1F, 0.28F, 0);
            kick_.velocity += vec3(0, 2.6F, -2);
            break;
        case EventType::BoltRelease:
            kick_.velocity += vec3(-0.8F, -1.4F, 1);
            break;
        case EventType::DryFire:
            kick_.velocity.y -= 0.3F;
            break;
        case EventType::MeleeHit:
            kick_.velocity += vec3(3, 4, -5);
            break;
        case EventType::Hurt:
            shift_.velocity.y -= 0.2F;
            lean_.velocity += vec3(0, 0.4F, 0.9F);
            break;
        default:
            break;
    }
}

/// Events count as recent, and shots as one, so that the kick shows in a long frame too.
void FirstPerson::advanceSprings(const sim::Player& player, const sim::Events& events,
                                 float seconds) {
    constexpr float kOldestEvent = 0.03F;  // seconds
    const auto advance = [&](float by) {
        for (Springs* springs : {&shift_, &lean_, &kick_}) {
            springs->advance(by);
        }
    };
    const bool jumped = std::ranges::any_of(events, [](const sim::Event& event) {
        return event.type == EventType::Rescue || event.type == EventType::Retry;
    });
    if (std::exchange(started_, true) && !jumped) {
        feelMotion(player);
    }
    before_ = player;
    const float age = std::min(seconds, kOldestEvent);
    advance(seconds - age);
    bool kicked = false;
    for (const sim::Event& event : events) {
        if (event.type != EventType::Shot || !std::exchange(kicked, true)) {
            feelEvent(event);
        }
    }
    advance(age);
}

void FirstPerson::followKeyframes(const sim::Rifle& rifle, float seconds) {
    constexpr float kRecovery = 16;  // a second
    Keyed wanted{.hand = onForegrip_};
    if (rifle.handling == Handling::Reload) {
        wanted = {sample(kReload, rifle.progress), sample(reloadHand_, rifle.progress)};
    } else if (rifle.handling == Handling::EmptyReload) {
        wanted = {sample(kEmptyReload, rifle.progress), sample(emptyReloadHand_, rifle.progress)};
    } else if (rifle.handling == Handling::Melee) {
        wanted.rifle = sample(kMelee, rifle.progress);
    }
    if (const Handling before = std::exchange(handling_, rifle.handling);
        before != rifle.handling && before != Handling::Ready) {
        leftOver_ = {keyed_.rifle - wanted.rifle, keyed_.hand - wanted.hand};
    }
    const float kept = 1 - easing(kRecovery, seconds);
    leftOver_ = {leftOver_.rifle * kept, leftOver_.hand * kept};
    keyed_ = {wanted.rifle + leftOver_.rifle, wanted.hand + leftOver_.hand};
}

Placement FirstPerson::stance(const sim::State& state) const {
    const float aim = smootherstep(0, 1, state.rifle.aim);
    const Placement low = blend(kSprinting, kCutting, smootherstep(0, 1, reaching_));
    const float lowered = smootherstep(0, 1, std::max(state.rifle.lowered, reaching_));
    Placement held = blend(blend(kHip + kCrouched * crouched_, aimed_, aim), low, lowered);
    // It comes up to the eye in an arc, canted on the way.
    held = held + Placement{{0, -0.008F, -0.012F}, degrees(0, 0, 5)} * std::sin(kPi * aim);
    return blend(held, kStowed, smootherstep(0, 1, stowed_));
}

/// Breath, steps and the springs.
Placement FirstPerson::unsteadiness(const sim::State& state) const {
    constexpr float kWalk = 4.2F;  // metres a second
    const float aim = smootherstep(0, 1, state.rifle.aim);
    const float breath = std::sin(clock_ * 1.5F);
    const float drift = std::sin(clock_ * 0.5F);
    const Placement breathing{{0.0006F * drift, 0.0011F * breath, 0},
                              degrees(0.12F * drift, 0.16F * breath, 0)};
    // A figure of eight: down at each step, and to either side in turn.
    const float side = std::sin(kPi * state.player.stride);
    const float bounce = std::cos(kTau * state.player.stride);
    const Placement step{{0.005F * side, -0.0032F * bounce, 0},
                         degrees(0.5F * side, -0.35F * bounce, 0.9F * side)};
    const Placement sway = breathing + step * (pace_ / kWalk * (1 + 1.6F * state.rifle.lowered)) +
                           Placement{shift_.value, lean_.value};
    const Placement kick{{0, 0, kick_.value.x * glm::mix(1.0F, 0.6F, aim)},
                         vec3(0, kick_.value.y, kick_.value.z) * glm::mix(1.0F, kAimedKick, aim)};
    return sway * glm::mix(1.0F, kAimedSway, aim) + kick;
}

void FirstPerson::poseRifle(const sim::Rifle& rifle) {
    rifle_.reset();
    float back =
        rifle.sinceShot < kBoltCycle ? std::sin(kPi * std::sqrt(rifle.sinceShot / kBoltCycle)) : 0;
    if (rifle.handling == Handling::EmptyReload) {
        back = 1 - smootherstep(sim::kBoltReleaseAt - 0.015F, sim::kBoltReleaseAt, rifle.progress);
    } else if (rifle.magazine == 0) {
        back = 1;
    }
    rifle_.move(bolt_, translation({0, 0, back * boltTravel_}));
    rifle_.move(trigger_, orientation(0, kTriggerPull * smootherstep(0.7F, 1, fingerOn_)));
    const bool changing = isReloading(rifle) && rifle.progress > kGrabAt;
    if (changing && rifle.progress < kLetGoAt) {
        rifle_.set(magazine_, keyed_.hand.matrix() * magazineInHand_);
    }
    if (rifle.magazine == 0 && !(changing && rifle.progress > kSwapAt)) {
        rifle_.hide(round_);
    }
}

void FirstPerson::poseHands(const sim::Progress& progress) {
    const mat4 fromEye = rigidInverse(transform_);
    hands_.reset();
    // To cut a relay, the left hand drops out of sight and comes back with the cutter.
    const Placement raised = blend(kAtBelt, kCutterShown, smootherstep(0.5F, 1, reaching_)) +
                             Placement{shift_.value, lean_.value};
    hands_.set(leftHand_, blend(keyed_.hand, placementOf(fromEye * raised.matrix()),
                                smootherstep(0, 0.5F, reaching_))
                              .matrix());
    hands_.move(cutterBar_, scaling({std::max(progress.cutting, 0.02F), 1, 1}));
    if (reaching_ < 0.5F) {
        hands_.hide(cutter_);
    }
    for (std::size_t arm = 0; arm < forearms_.size(); ++arm) {
        hands_.set(forearms_[arm],
                   pointedAt(hands_[forearms_[arm]], transformPoint(fromEye, kElbows[arm])));
    }
    for (std::size_t joint = 0; joint < fingerJoints_.size(); ++joint) {
        hands_.move(fingerJoints_[joint], orientation(0, fingerPulls_[joint] * fingerOn_));
    }
}

void FirstPerson::update(const sim::State& state, const sim::Events& events, float seconds) {
    constexpr float kReachTime = 0.4F;  // seconds
    constexpr float kStowTime = 0.35F;
    constexpr float kClockPeriod = 4 * kPi;  // of every wave that it drives
    const sim::Player& player = state.player;
    const sim::Rifle& rifle = state.rifle;
    advanceSprings(player, events, seconds);

    const auto follow = [&](float& value, float goal, float rate) {
        value += (goal - value) * easing(rate, seconds);
    };
    const bool stows =
        player.climbing || player.adrift > 0 || state.progress.outcome != sim::Outcome::Playing;
    const bool cuts = state.progress.relayInReach >= 0 && state.held.has(sim::Button::Use) &&
                      rifle.handling == Handling::Ready;
    const bool fires =
        (rifle.trigger || rifle.sinceShot < 0.1F) && rifle.handling == Handling::Ready;
    clock_ = std::fmod(clock_ + seconds, kClockPeriod);
    follow(pace_, player.grounded ? glm::length(sim::flattened(player.velocity)) : 0, 10);
    follow(crouched_, player.crouching ? 1 : 0, 9);
    follow(fingerOn_, fires ? 1 : 0.7F * rifle.aim, fires ? 60 : 12);
    reaching_ = sim::approach(reaching_, cuts ? 1.0F : 0.0F, seconds / kReachTime);
    stowed_ = sim::approach(stowed_, stows ? 1.0F : 0.0F, seconds / kStowTime);

    followKeyframes(rifle, seconds);
    transform_ = (stance(state) + keyed_.rifle + unsteadiness(state)).matrix();
    poseRifle(rifle);
    poseHands(state.progress);
}

}  // namespace salt::shooter::view::actors
