#include "runtime/engine/audio/stage.hpp"

#include <algorithm>

namespace salt::inline engine::audio {
namespace {

/// In multiples of a sound's own `distance`: it fades out between the two.
constexpr float kFadeFrom = 14;
constexpr float kOutOfEarshot = 24;

Fixtures fixturesOf(const SoundBank& bank, const FixtureNames& names) {
    Fixtures fixtures{bank.find(names.outdoorRoom), bank.find(names.indoorRoom)};
    std::ranges::transform(names.stems, fixtures.stems.begin(),
                           [&](std::string_view name) { return bank.find(name); });
    return fixtures;
}

float earshot(const Sound& sound, const Cue& cue, const Listener& listener) {
    if (!cue.position) {
        return 1;
    }
    const float unit = cue.range > 0 ? cue.range / kOutOfEarshot : sound.distance;
    const float away = glm::distance(*cue.position, listener.position) / unit;
    return 1 - glm::smoothstep(kFadeFrom, kOutOfEarshot, away);
}

}  // namespace

Stage::Stage(SoundBank bank, const FixtureNames& fixtures)
    : bank_(std::move(bank)), mixer_(fixturesOf(bank_, fixtures)) {}

float Stage::secondsOf(std::string_view name) const {
    const Sound* sound = bank_.find(name);
    return sound == nullptr ? 0 : static_cast<float>(sound->variants.front().seconds());
}

float Stage::levelOf(std::string_view name, const Cue& cue) const {
    const Sound* sound = bank_.find(name);
    if (sound == nullptr) {
        return 0;
    }
    const float near = cue.fullLevelOf(*sound);
    const float distance =
        cue.position ? glm::distance(*cue.position, scene_.listener.position) : 0;
    return cue.gain * earshot(*sound, cue, scene_.listener) * near / std::max(distance, near);
}

std::optional<Cue> Stage::heard(const Sound& sound, Cue cue) const {
    cue.gain *= earshot(sound, cue, scene_.listener);
    if (!(cue.gain > 0)) {
        return std::nullopt;
    }
    if (cue.position && cue.isMuffled && muffle_) {
        cue.muffle = muffle_(sound, *cue.position);
    }
    return cue;
}

void Stage::play(std::string_view name, const Cue& cue) {
    if (const Sound* sound = bank_.find(name)) {
        if (const std::optional<Cue> placed = heard(*sound, cue)) {
            mixer_.play(*sound, *placed);
        }
    }
}

void Stage::sustain(std::string_view name, std::uint32_t owner, const Cue& cue) {
    if (const Sound* sound = bank_.find(name)) {
        if (const std::optional<Cue> placed = heard(*sound, cue)) {
            mixer_.sustain(std::max(deriveSeed(owner, name), 1U), *sound, *placed);
        }
    }
}

}  // namespace salt::inline engine::audio
