#include "runtime/shooter/sim/rifle.hpp"

#include "common/math/transform.hpp"
#include "runtime/shooter/sim/anatomy.hpp"
#include "runtime/shooter/sim/combat.hpp"
#include "runtime/shooter/sim/steering.hpp"

namespace salt::shooter::sim {
namespace {

// Seconds.
constexpr float kAimTime = 0.18F;
constexpr float kLowerTime = 0.2F;
constexpr float kMeleeTime = 0.6F;
constexpr float kTapPatience = 0.2F;
constexpr float kPauseBeforeReload = 0.25F;
constexpr float kPauseBeforeSettling = 0.12F;

// Shares that pass in a second.
constexpr float kKickRate = 28;
constexpr float kSettlingRate = 7;
constexpr float kBloomRecovery = 3;

constexpr float kBulletReach = 300;  // metres
constexpr float kRaisedEnough = 0.4F;
constexpr float kLimbFactor = 0.75F;
constexpr float kSidewaysKick = 0.35F;
constexpr float kMeleeCone = 0.7F;  // a cosine

/// What aiming or crouching leaves of the recoil, of the bloom and of the spread.
constexpr float kAimedRecoil = 0.7F;
constexpr float kAimedBloom = 0.25F;
constexpr float kCrouchedSteadiness = 0.75F;
/// The share of the hip's spread that is added at a walk, and in the air.
constexpr float kWalkingSpread = 0.5F;
constexpr float kAirborneSpread = 1.5F;

float steadiness(const Player& player) {
    return player.crouching ? kCrouchedSteadiness : 1;
}

float spreadOf(const Tick& tick) {
    const RifleTuning& tuning = tick.tuning().rifle;
    const Player& player = tick.state.player;
    const Rifle& rifle = tick.state.rifle;
    const float pace = glm::length(flattened(player.velocity)) / tick.tuning().player.walkSpeed;
    const float motion = player.grounded ? kWalkingSpread * pace : kAirborneSpread;
    const float added = radians(tuning.hipSpread) * motion + rifle.bloom;
    return steadiness(player) *
           (radians(glm::mix(tuning.hipSpread, tuning.aimedSpread, rifle.aim)) +
            added * glm::mix(1.0F, kAimedBloom, rifle.aim));
}

/// Lifts the view over a few ticks, and lets it back once the firing stops, less whatever the
/// player has pulled down already.
void applyRecoil(const Input& input, Rifle& rifle, Player& player) {
    const vec2 kick = rifle.kick * (kKickRate * kTickSeconds);
    rifle.kick -= kick;
    rifle.climb = std::max(rifle.climb + kick.y + std::min(input.turn.y, 0.0F), 0.0F);
    const float settling =
        rifle.sinceShot > kPauseBeforeSettling ? rifle.climb * kSettlingRate * kTickSeconds : 0;
    rifle.climb -= settling;
    player.yaw = wrapAngle(player.yaw + kick.x);
    player.pitch = std::clamp(player.pitch + kick.y - settling, -kMaxPitch, kMaxPitch);
    rifle.bloom -= rifle.bloom * kBloomRecovery * kTickSeconds;
}

/// Returns where the bullet stops.
vec3 sendBullet(const Tick& tick, vec3 origin, vec3 direction) {
    const std::optional<RayHit> wall = castInWorld(tick.world, origin, direction, kBulletReach);
    float reach = wall ? wall->distance : kBulletReach;
    Enemy* struck = nullptr;
    BodyHit wound;
    for (Enemy& enemy : tick.state.enemies) {
        if (const auto hit =
                enemy.isAlive() ? castAt(enemy, origin, direction, reach) : std::nullopt) {
            struck = &enemy;
            wound = *hit;
            reach = hit->distance;
        }
    }
    const vec3 end = origin + direction * reach;
    if (struck != nullptr) {
        const RifleTuning& tuning = tick.tuning().rifle;
        const bool weakPoint = wound.part == BodyPart::Eye;
        const float factor = wound.part == BodyPart::Limb ? kLimbFactor : 1;
        ++tick.state.score.hits;
        tick.state.score.weakPointHits += weakPoint ? 1 : 0;
        hurtEnemy(tick, *struck,
                  {tuning.damage * (weakPoint ? tuning.weakPointFactor : factor), end, wound.normal,
                   weakPoint});
    } else if (wall) {
        tick.emit({EventType::Impact, end, wall->surface, 1, wall->normal});
    }
    return end;
}

void fire(const Tick& tick) {
    const RifleTuning& tuning = tick.tuning().rifle;
    State& state = tick.state;
    Rifle& rifle = state.rifle;
    const vec3 eye = state.player.eye();
    const vec3 direction =
        scattered(lookDirection(state.player.yaw, state.player.pitch), rifle.spread, state.random);
    const std::size_t shot = tick.events.size();
    tick.emit({.type = EventType::Shot,
               .position = eye,
               .direction = direction,
               .index = state.score.shots++});
    const vec3 end = sendBullet(tick, eye, direction);
    tick.events[shot].end = end;

    --rifle.magazine;
    rifle.sinceShot = 0;
    rifle.shotWanted = 0;
    rifle.untilReady += 60 / tuning.roundsPerMinute;
    rifle.bloom += radians(tuning.bloom);
    const float sideways = state.random.spread(kSidewaysKick);
    rifle.kick += vec2(sideways, 1) * radians(tuning.recoil) * steadiness(state.player) *
                  glm::mix(1.0F, kAimedRecoil, rifle.aim);
}

/// A hound is knee high, so the strike asks only that it lies ahead, whatever the pitch.
Enemy* meleeVictim(const Tick& tick) {
    const Player& player = tick.state.player;
    Enemy* victim = nullptr;
    float nearest = kMeleeReach;
    for (Enemy& enemy : tick.state.enemies) {
        const vec3 offset = middleOf(enemy) - player.eye();
        if (enemy.isAlive() && glm::length(offset) < nearest &&
            glm::dot(unitOr(flattened(offset)), lookDirection(player.yaw)) > kMeleeCone &&
            tick.world.collision.isClear(player.eye(), middleOf(enemy), Ray::Body)) {
            victim = &enemy;
            nearest = glm::length(offset);
        }
    }
    return victim;
}

void strike(const Tick& tick) {
    constexpr float kArmsLength = 1.3F;  // metres
    const Player& player = tick.state.player;
    const vec3 eye = player.eye();
    if (Enemy* victim = meleeVictim(tick)) {
        const vec3 direction = unitOr(middleOf(*victim) - eye, vec3(0, -1, 0));
        const auto hit = castAt(*victim, eye, direction, kMeleeReach);
        const vec3 point = hit ? eye + direction * hit->distance : middleOf(*victim);
        tick.emit({EventType::MeleeHit, point, SurfaceType::Metal, 1, -direction});
        knockBack(*victim, direction);
        hurtEnemy(tick, *victim, {tick.tuning().rifle.meleeDamage, point, -direction});
    } else if (const auto wall = tick.world.collision.cast(
                   eye, lookDirection(player.yaw, player.pitch), kArmsLength)) {
        tick.emit({EventType::MeleeHit, wall->position, wall->surface, 1, wall->normal});
    }
}

float durationOf(Handling handling, const RifleTuning& tuning) {
    if (handling == Handling::Melee) {
        return kMeleeTime;
    }
    return handling == Handling::Reload ? tuning.reloadTime : tuning.emptyReloadTime;
}

void continueHandling(const Tick& tick) {
    const RifleTuning& tuning = tick.tuning().rifle;
    Rifle& rifle = tick.state.rifle;
    const vec3 eye = tick.state.player.eye();
    const float before = rifle.progress;
    rifle.progress += kTickSeconds / durationOf(rifle.handling, tuning);
    const auto passes = [&](float mark) { return before < mark && rifle.progress >= mark; };
    if (rifle.handling == Handling::Melee) {
        if (passes(kMeleeStrikeAt)) {
            strike(tick);
        }
    } else if (passes(kMagazineOutAt)) {
        tick.emit({EventType::MagazineOut, eye});
    } else if (passes(kMagazineInAt)) {
        const int loaded =
            std::min(static_cast<int>(tuning.magazine) - rifle.magazine, rifle.reserve);
        rifle.magazine += loaded;
        rifle.reserve -= loaded;
        tick.emit({EventType::MagazineIn, eye});
    } else if (rifle.handling == Handling::EmptyReload && passes(kBoltReleaseAt)) {
        tick.emit({EventType::BoltRelease, eye});
    }
    if (rifle.progress >= 1) {
        rifle.handling = Handling::Ready;
        rifle.progress = 0;
    }
}

/// A strike breaks off a reload. An empty rifle reloads by itself.
void beginHandling(const Tick& tick, Buttons pressed) {
    Rifle& rifle = tick.state.rifle;
    const bool ranDry = rifle.magazine == 0 && rifle.sinceShot > kPauseBeforeReload;
    if (pressed.has(Button::Melee) && rifle.handling != Handling::Melee) {
        rifle.handling = Handling::Melee;
        rifle.progress = 0;
        tick.emit({EventType::MeleeSwing, tick.state.player.eye()});
    } else if (rifle.handling == Handling::Ready && (pressed.has(Button::Reload) || ranDry) &&
               rifle.reserve > 0 &&
               rifle.magazine < static_cast<int>(tick.tuning().rifle.magazine)) {
        rifle.handling = rifle.magazine == 0 ? Handling::EmptyReload : Handling::Reload;
    }
}

void pullTrigger(const Tick& tick, bool pressed) {
    Rifle& rifle = tick.state.rifle;
    runDown(rifle.shotWanted, kTickSeconds);
    if (pressed) {
        rifle.shotWanted = kTapPatience;
    }
    // The fraction of a tick by which a shot was late carries over, so the rate is the one asked.
    rifle.untilReady = rifle.untilReady > 0 ? rifle.untilReady - kTickSeconds : 0;
    if (rifle.handling != Handling::Ready || rifle.lowered > kRaisedEnough) {
        return;
    }
    if (rifle.magazine == 0 && pressed) {
        rifle.shotWanted = 0;
        tick.emit({EventType::DryFire, tick.state.player.eye()});
    } else if (rifle.magazine > 0 && rifle.untilReady <= 0 &&
               (rifle.trigger || rifle.shotWanted > 0)) {
        fire(tick);
    }
}

}  // namespace

void updateRifle(const Tick& tick, const Input& input) {
    State& state = tick.state;
    Rifle& rifle = state.rifle;
    const Buttons pressed(static_cast<std::uint16_t>(input.buttons.bits() & ~state.held.bits()));
    const bool handsBusy = state.player.climbing || state.player.adrift > 0 || !tick.isPlaying() ||
                           (state.progress.relayInReach >= 0 && input.buttons.has(Button::Use));
    const bool lowers = handsBusy || (state.player.sprinting && rifle.handling == Handling::Ready);
    const bool aims =
        input.buttons.has(Button::Aim) && !lowers && rifle.handling == Handling::Ready;
    rifle.lowered = approach(rifle.lowered, lowers ? 1.0F : 0.0F, kTickSeconds / kLowerTime);
    rifle.aim = approach(rifle.aim, aims ? 1.0F : 0.0F, kTickSeconds / kAimTime);
    rifle.sinceShot = std::min(rifle.sinceShot + kTickSeconds, kLongAgo);
    rifle.trigger = input.buttons.has(Button::Fire) && !handsBusy;
    rifle.spread = spreadOf(tick);

    if (rifle.handling != Handling::Ready) {
        continueHandling(tick);
    }
    if (!handsBusy) {
        beginHandling(tick, pressed);
    }
    pullTrigger(tick, pressed.has(Button::Fire) && !handsBusy);
    applyRecoil(input, rifle, state.player);
}

}  // namespace salt::shooter::sim
