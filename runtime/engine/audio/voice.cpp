#include "runtime/engine/audio/voice.hpp"

#include <algorithm>
#include <cmath>

#include "common/math/transform.hpp"

namespace salt::inline engine::audio {
namespace {

constexpr float kLoopFadeSeconds = 0.15F;
constexpr float kMuffleSeconds = 0.2F;

constexpr float kOpenCutoff = 24'000;    // Hz: the filter does nothing
constexpr float kMuffledOctaves = 4.6F;  // down to 1 kHz
constexpr float kMuffledGain = 0.45F;    // what goes round and through an obstacle
constexpr float kOctavesBehindHead = 1.2F;
constexpr float kAirDistance = 45;  // metres at which the air has taken the top octave
/// A real far ear is never silent, and on headphones a silent one is tiring.
constexpr float kWidestPan = 0.85F;
/// Within this many metres a sound closes in on the middle, so passing through it is smooth.
constexpr float kHeadRoom = 0.7F;

float approach(float value, float target, float mostChange) {
    return std::clamp(target, value - mostChange, value + mostChange);
}

}  // namespace

Treatment treatmentOf(SoundClass soundClass) {
    switch (soundClass) {
        case SoundClass::Impact:
            return {.priority = 0, .reverb = 0.3F, .pitchSpread = 0.07F};
        case SoundClass::Foley:
            return {.priority = 1, .reverb = 0.22F, .pitchSpread = 0.04F};
        case SoundClass::Robot:
            return {.priority = 2, .reverb = 0.3F, .pitchSpread = 0.03F};
        case SoundClass::Distant:
            return {.priority = 2, .reverb = 0.2F, .pitchSpread = 0.03F};
        case SoundClass::Weapon:
            return {.priority = 2, .reverb = 0.25F, .pitchSpread = 0.025F};
        case SoundClass::Explosion:
            return {.priority = 3, .reverb = 0.35F, .pitchSpread = 0.05F};
        case SoundClass::Ambience:
            return {.priority = 3};
        case SoundClass::Sting:
        case SoundClass::Music:
            return {.priority = 4, .inWorld = false, .isMusic = true};
        case SoundClass::Interface:
        case SoundClass::Room:
            break;
    }
    return {.priority = 4, .inWorld = false};
}

Voice::Voice(const Sound& sound, Playhead playhead, const Cue& cue, std::uint32_t loopKey)
    : sound_(&sound),
      treatment_(treatmentOf(sound.soundClass)),
      playhead_(playhead),
      cue_(cue),
      loopKey_(loopKey),
      fade_(loopKey == 0 ? 1 : 0),
      muffle_(cue.muffle) {}

void Voice::steer(const Cue& cue) {
    cue_ = cue;
    released_ = false;
}

Voice::Placement Voice::place(const Listener& listener) const {
    const float through = glm::mix(1.0F, kMuffledGain, muffle_);
    float octavesLost = kMuffledOctaves * muffle_;
    float nearness = 1;
    float pan = 0;
    if (cue_.position) {
        const vec3 offset = *cue_.position - listener.position;
        const float distance = glm::length(offset);
        const vec3 direction = offset / std::max(distance, kHeadRoom);
        const vec3 ahead = lookDirection(listener.yaw);
        pan = kWidestPan * glm::dot(direction, glm::cross(ahead, vec3(0, 1, 0)));
        const float near = cue_.fullLevelOf(*sound_);
        nearness = near / std::max(distance, near);
        const float behind = std::max(0.0F, -glm::dot(direction, ahead));
        const float air = std::log2(1 + distance / kAirDistance);
        octavesLost = std::max(octavesLost, kOctavesBehindHead * behind + air);
    }
    // A mono sound is shared between the ears, so that it is as loud as the baker measured it.
    const float share = playhead_.channels() == 1 ? 0.5F : 1;
    const float direct = nearness * through;
    // A room's answer falls off more slowly than the sound itself, which is how distance is heard.
    const float reverb = treatment_.reverb * std::sqrt(direct);
    return {.gains = cue_.gain * vec3(direct * std::sqrt(share * (1 - pan)),
                                      direct * std::sqrt(share * (1 + pan)), reverb),
            .cutoff = kOpenCutoff * std::exp2(-octavesLost)};
}

void Voice::dull(StereoBlock& block, float cutoff) {
    constexpr float kAgainstDenormals = 1e-20F;
    // Two poles, each of which follows its input at once when the filter is open.
    const float ratio = cutoff / kOpenCutoff;
    const float follow = 1 - (1 - ratio) * std::exp(-3 * ratio);
    const float keep = 1 - follow;
    for (int side = 0; side < playhead_.channels(); ++side) {
        vec2 poles = poles_[side];
        for (float& sample : block[side]) {
            poles.x = keep * poles.x + (follow * sample + kAgainstDenormals);
            poles.y = keep * poles.y + follow * poles.x;
            sample = poles.y;
        }
        poles_[side] = poles;
    }
}

void Voice::mix(const Listener& listener, float volume, Buses& buses) {
    fade_ = approach(fade_, released_ ? 0 : 1, kBlockSeconds / kLoopFadeSeconds);
    muffle_ = approach(muffle_, cue_.muffle, kBlockSeconds / kMuffleSeconds);
    const Placement placement = place(listener);
    const vec3 to = placement.gains * (volume * fade_);
    // A sound that plays once keeps its own attack.
    const vec3 from = started_ || loopKey_ != 0 ? gains_ : to;
    started_ = true;
    gains_ = to;

    StereoBlock block;
    playhead_.read(block, cue_.pitch);
    dull(block, placement.cutoff);
    const int channels = playhead_.channels();
    addRamped(buses.dry[0], block[0], from.x, to.x);
    addRamped(buses.dry[1], block[channels - 1], from.y, to.y);
    for (int side = 0; side < channels && treatment_.reverb > 0; ++side) {
        addRamped(buses.reverb, block[side], from.z, to.z);
    }
}

float Voice::worth(const Listener& listener) const {
    const vec3 gains = place(listener).gains;
    const float level = released_ ? 0 : gains.x + gains.y;
    return static_cast<float>(treatment_.priority) + level * playhead_.shareLeft() / (1 + level);
}

bool Voice::hasEnded() const {
    return playhead_.hasEnded() || (released_ && fade_ == 0);
}

}  // namespace salt::inline engine::audio
