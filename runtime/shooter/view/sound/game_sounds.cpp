#include "runtime/shooter/view/sound/game_sounds.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "runtime/shooter/sim/wiring.hpp"

namespace salt::shooter::view::sound {
namespace {

using namespace audio;

using sim::Event;
using sim::EventType;

struct SurfaceSounds {
    std::string_view step;
    std::string_view impact;
};

SurfaceSounds soundsOf(SurfaceType surface) {
    switch (surface) {
        case SurfaceType::Metal:
        case SurfaceType::ChainLink:
            return {"step_metal", "impact_metal"};
        case SurfaceType::Ladder:
            return {"step_ladder", "impact_metal"};
        case SurfaceType::Wood:
            return {"step_wood", "impact_wood"};
        case SurfaceType::Soft:
            return {"step_soft", "impact_soft"};
        case SurfaceType::Glass:
            return {"step_concrete", "impact_glass"};
        case SurfaceType::Water:
            return {"step_water", "impact_water"};
        case SurfaceType::Gravel:
            return {"step_gravel", "impact_gravel"};
        case SurfaceType::Concrete:
            break;
    }
    return {"step_concrete", "impact_concrete"};
}

struct MachineSounds {
    std::string_view moving;
    std::string_view alert;
    std::string_view warning;
    std::string_view fire;
    std::string_view nearMiss;
    std::string_view death;
};

MachineSounds soundsOf(Species species) {
    if (species == Species::Hound) {
        return {"hound_move", "hound_alert", "hound_warning", "hound_fire", "whizz", "hound_death"};
    }
    return {"gull_rotor", "gull_alert", "gull_warning", "gull_fire", "bolt_pass", "gull_death"};
}

/// The threats between which each stem comes in. One machine on the hunt is a threat of 0.25.
constexpr std::array<std::pair<float, float>, kStemCount> kStemEntries{
    {{-1.0F, 0.0F}, {0.02F, 0.15F}, {0.1F, 0.3F}, {0.3F, 0.5F}, {0.65F, 0.95F}}};

/// A crouching step is still heard, and a sprint is 8 dB above it.
float gainOf(const Event& event) {
    return glm::mix(0.4F, 1.0F, event.strength);
}

}  // namespace

GameSounds::GameSounds(Stage& stage, const sim::World& world, GroundMap ground)
    : stage_(stage), world_(world), ground_(std::move(ground)) {}

SurfaceType GameSounds::surfaceOf(const Event& event) const {
    constexpr float kOnTheGround = 0.05F;  // metres
    const vec3 at = event.position;
    const bool splashes =
        std::abs(at.y - world_.level.ground.max.y) < kOnTheGround && ground_.isPuddle({at.x, at.z});
    return splashes || world_.level.poolAt(at) != nullptr ? SurfaceType::Water : event.surface;
}

audio::Cue GameSounds::cueAt(const Event& event, float gain) const {
    const float distance = glm::distance(event.position, stage_.scene().listener.position);
    return {.position = event.position, .gain = gain, .delay = distance / kSpeedOfSound};
}

void GameSounds::playBody(const Event& event) {
    constexpr float kWorstBlow = 0.2F;  // of the player's health
    switch (event.type) {
        case EventType::Footstep:
            return stage_.play(soundsOf(surfaceOf(event)).step, {.gain = gainOf(event)});
        case EventType::Jump:
            return stage_.play("jump");
        case EventType::Land:
            stage_.play("land", {.gain = gainOf(event)});
            return stage_.play(soundsOf(surfaceOf(event)).step);
        case EventType::Splash:
            return stage_.play("splash");
        case EventType::Rescue:
            return stage_.play("step_water");
        case EventType::Hurt: {
            // From the side of the cause, so that the player knows where to turn.
            const vec3 side = stage_.scene().listener.position + event.direction / 2.0F;
            const float force = std::min(event.strength / kWorstBlow, 1.0F);
            return stage_.play("hurt", {.position = side, .gain = glm::mix(0.65F, 1.2F, force)});
        }
        case EventType::Pickup:
            return stage_.play("pickup");
        default:
            return;
    }
}

void GameSounds::playShot(const Event& shot) {
    // Tails merge in a burst. One for every shot would only take half of the voices.
    constexpr float kTailInterval = 0.15F;  // seconds
    lastShot_ = shot.direction;
    stage_.play("rifle_shot");
    if (untilTail_ <= 0) {
        untilTail_ = kTailInterval;
        const float indoors = stage_.scene().indoors;
        stage_.play("rifle_tail_outdoors", {.gain = std::sqrt(1 - indoors)});
        stage_.play("rifle_tail_indoors", {.gain = std::sqrt(indoors)});
    }
}

void GameSounds::playImpact(const Event& impact) {
    constexpr float kHeadOnChance = 0.08F;
    constexpr float kGrazingChance = 0.5F;
    const SurfaceType surface = surfaceOf(impact);
    stage_.play(soundsOf(surface).impact, cueAt(impact));
    const bool hard = surface == SurfaceType::Metal || surface == SurfaceType::Concrete;
    const float squareness = std::abs(glm::dot(lastShot_, impact.direction));
    if (hard && random_.chance(glm::mix(kGrazingChance, kHeadOnChance, squareness))) {
        stage_.play("ricochet", cueAt(impact));
    }
}

void GameSounds::playRifle(const Event& event) {
    switch (event.type) {
        case EventType::Shot:
            return playShot(event);
        case EventType::Impact:
            return playImpact(event);
        case EventType::DryFire:
            return stage_.play("rifle_dry_fire");
        case EventType::MagazineOut:
            return stage_.play("rifle_magazine_out");
        case EventType::MagazineIn:
            return stage_.play("rifle_magazine_in");
        case EventType::BoltRelease:
            return stage_.play("rifle_bolt");
        case EventType::MeleeSwing:
            return stage_.play("melee_swing");
        case EventType::MeleeHit:
            stage_.play("melee_hit");
            return stage_.play(soundsOf(event.surface).impact, cueAt(event, 0.6F));
        default:
            return;
    }
}

void GameSounds::playMachine(const Event& event, const sim::State& state) {
    const MachineSounds sounds = soundsOf(event.species);
    // A signal is as long as the difficulty makes it, and its sound must end with it.
    const auto signal = [&](std::string_view name) {
        const float pitch = stage_.secondsOf(name) / state.enemies[event.index].actionLength;
        stage_.play(name, {.position = event.position,
                           .pitch = pitch > 0 ? std::clamp(pitch, 0.7F, 1.4F) : 1});
    };
    switch (event.type) {
        case EventType::EnemyHit:
            stage_.play("hit_marker");
            return stage_.play("impact_robot", cueAt(event));
        case EventType::WeakPointHit:
            stage_.play("hit_marker", {.pitch = 1.5F});
            return stage_.play("impact_weak_point", cueAt(event));
        case EventType::EnemyKilled:
            stage_.play("kill_marker");
            return stage_.play(sounds.death, cueAt(event));
        case EventType::Explosion:
            return stage_.play("explosion", cueAt(event));
        case EventType::EnemyAlert:
            return stage_.play(sounds.alert, {.position = event.position,
                                              .gain = event.strength,
                                              .pitch = glm::mix(0.7F, 1.0F, event.strength)});
        case EventType::EnemyStep:
            if (const SurfaceType surface = surfaceOf(event); surface != SurfaceType::Concrete) {
                stage_.play(soundsOf(surface).step, cueAt(event, gainOf(event)));
            }
            return stage_.play("hound_step", cueAt(event, gainOf(event)));
        case EventType::FireWarning:
            return signal(sounds.warning);
        case EventType::LungeWarning:
            return signal("hound_growl");
        case EventType::Lunge:
            return stage_.play("hound_lunge", cueAt(event));
        case EventType::EnemyShot:
            return stage_.play(sounds.fire, cueAt(event));
        case EventType::BoltImpact:
            stage_.play("impact_bolt", cueAt(event));
            return stage_.play(soundsOf(surfaceOf(event)).impact, cueAt(event, 0.4F));
        case EventType::BoltPass:
            return stage_.play(sounds.nearMiss, {.position = event.position});
        default:
            return;
    }
}

void GameSounds::playSting(std::string_view name, float delay) {
    constexpr float kShareBeforeItRingsOut = 0.6F;
    stage_.play(name, {.delay = delay});
    stingLeft_ = std::max(stingLeft_, delay + kShareBeforeItRingsOut * stage_.secondsOf(name));
}

void GameSounds::playMission(const Event& event) {
    // A cut, its checkpoint and its wave come in one tick, and are heard one after another.
    constexpr float kWaveDelay = 1.6F;  // seconds
    switch (event.type) {
        case EventType::RelayCut:
            return stage_.play("relay_cut", cueAt(event));
        case EventType::Checkpoint:
            return playSting("sting_checkpoint");
        case EventType::Wave:
            return playSting("sting_wave", kWaveDelay);
        case EventType::Radio:
            // A trigger's words without a speaker are a thought or a sign.
            if (world_.wiring && world_.wiring->isOwnLine(event.index) &&
                world_.mission.lines[event.index].speaker.empty()) {
                return;
            }
            return stage_.play("radio");
        case EventType::Won:
            return playSting("sting_won");
        case EventType::Death:
            return playSting("sting_dead");
        default:
            return;
    }
}

void GameSounds::playTrigger(const Event& event) {
    const audio::Cue cue = cueAt(event);
    if (event.type == EventType::Trigger) {
        stage_.play(world_.wiring->triggers()[event.index].sound, cue);
    } else if (event.type == EventType::DoorStart) {
        // A door that closes by itself sounds as it did on opening.
        const std::vector<Trigger>& triggers = world_.wiring->triggers();
        const auto opener = std::ranges::find_if(triggers, [&](const Trigger& trigger) {
            return trigger.closeAfter > 0 && !trigger.sound.empty() && !trigger.doors.empty() &&
                   std::cmp_equal(trigger.doors.front(), event.index);
        });
        if (opener != triggers.end()) {
            stage_.play(opener->sound, cue);
        }
    }
}

void GameSounds::sustainPlayer(const sim::State& state) {
    const float wounds = glm::smoothstep(0.5F, 0.85F, 1 - state.player.health);
    if (state.progress.outcome == sim::Outcome::Playing) {
        stage_.sustain("heartbeat", 0, {.gain = 2 * wounds, .pitch = 1 + 0.4F * wounds});
    }
    const bool aiming = state.rifle.aim > 0;
    if (!std::exchange(wasAiming_, aiming) && aiming) {
        stage_.play("rifle_aim");
    }
}

void GameSounds::sustainMachine(const sim::Enemy& enemy, vec3 listenerVelocity) {
    const bool walks = enemy.species == Species::Hound;
    const Tuning& tuning = world_.mission.tuning;
    const float topSpeed = std::max((walks ? tuning.hound : tuning.gull).speed, 1.0F);
    const float effort = std::min(glm::length(enemy.velocity) / topSpeed, 1.0F);

    // The Doppler shift is doubled: at a few metres a second the true one is hard to hear.
    const vec3 offset = stage_.scene().listener.position - enemy.position;
    const float closing =
        glm::dot(enemy.velocity - listenerVelocity, offset) / std::max(glm::length(offset), 1.0F);
    const float doppler = std::clamp(1 + 2 * closing / kSpeedOfSound, 0.8F, 1.25F);
    stage_.sustain(soundsOf(enemy.species).moving, enemy.id,
                   {.position = enemy.position + vec3(0, walks ? 0.6F : 0, 0),
                    .gain = glm::mix(walks ? 0.3F : 0.75F, 1.0F, effort),
                    .pitch = doppler * glm::mix(walks ? 0.75F : 0.92F, 1.12F, effort)});
}

void GameSounds::sustainRelays(const sim::State& state) {
    const sim::Progress& progress = state.progress;
    const std::vector<Site>& relays = world_.mission.relays;
    for (std::uint32_t index = 0; index < relays.size(); ++index) {
        if (progress.relaysCut.has(index)) {
            continue;
        }
        const vec3 cabinet = relays[index].position + vec3(0, 1.2F, 0);
        stage_.sustain("relay_hum", index, {.position = cabinet});
        if (std::cmp_equal(progress.relayInReach, index) && progress.cutting > 0 &&
            state.held.has(sim::Button::Use)) {
            stage_.sustain("relay_cutting", index,
                           {.position = cabinet, .pitch = 1 + 0.3F * progress.cutting});
        }
    }
}

void GameSounds::conduct(const sim::Progress& progress, float seconds) {
    // A stem comes in quickly and leaves slowly, so a lull between two packs does not thin it.
    constexpr float kRiseSeconds = 1;
    constexpr float kFallSeconds = 5;
    constexpr float kDuckSeconds = 0.4F;
    constexpr float kUnderSting = 0.3F;
    const bool playing = progress.outcome == sim::Outcome::Playing;
    const bool ducks = stingLeft_ > 0;
    const float threat = playing && !stage_.scene().paused ? progress.threat : 0;
    const float level = !ducks ? 1 : playing ? kUnderSting : 0;
    for (int stem = 0; stem < kStemCount; ++stem) {
        const auto [from, to] = kStemEntries[stem];
        float& gain = stage_.scene().stemGains[stem];
        gain = std::clamp(level * glm::smoothstep(from, to, threat),
                          gain - seconds / (ducks ? kDuckSeconds : kFallSeconds),
                          gain + seconds / kRiseSeconds);
    }
}

void GameSounds::update(const sim::State& state, const sim::Events& events, float seconds) {
    untilTail_ -= seconds;
    stingLeft_ -= seconds;
    for (const Event& event : events) {
        playBody(event);
        playRifle(event);
        playMachine(event, state);
        playMission(event);
        playTrigger(event);
    }
    sustainPlayer(state);
    for (const sim::Enemy& enemy : state.enemies) {
        if (enemy.isAlive()) {
            sustainMachine(enemy, state.player.velocity);
        }
    }
    sustainRelays(state);
    conduct(state.progress, seconds);
}

}  // namespace salt::shooter::view::sound
