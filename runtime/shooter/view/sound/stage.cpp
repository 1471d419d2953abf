#include "runtime/shooter/view/sound/stage.hpp"

#include <algorithm>

namespace salt::shooter::view::sound {
namespace {

using namespace audio;

/// In multiples of a sound's own `distance`: it fades out between the two.
constexpr float kFadeFrom = 14;
constexpr float kOutOfEarshot = 24;
constexpr float kDoorwayDepth = 3;  // metres over which outdoors turns into indoors

Fixtures fixturesOf(const SoundBank& bank) {
    return {.outdoorRoom = bank.find("room_yard"),
            .indoorRoom = bank.find("room_warehouse"),
            .stems = {bank.find("music_pad"), bank.find("music_bass"), bank.find("music_pulse"),
                      bank.find("music_drums"), bank.find("music_lead")}};
}

}  // namespace

Stage::Stage(const Cache& cache, const Level& level, const sim::Collision& collision)
    : level_(level), collision_(collision), bank_(cache), mixer_(fixturesOf(bank_)) {}

float Stage::secondsOf(std::string_view name) const {
    const Sound* sound = bank_.find(name);
    return sound == nullptr ? 0 : static_cast<float>(sound->variants.front().seconds());
}

float Stage::indoorsAt(vec3 point) const {
    float most = 0;
    for (const Bounds& room : level_.indoors) {
        if (point.y >= room.min.y && point.y <= room.max.y) {
            const vec3 inside = glm::min(point - room.min, room.max - point);
            const vec3 half = (room.max - room.min) / 2.0F;
            const float full = std::clamp(std::min(half.x, half.z), 0.1F, kDoorwayDepth);
            most = std::max(most, glm::smoothstep(0.0F, full, std::min(inside.x, inside.z)));
        }
    }
    return most;
}

void Stage::listenFrom(const Listener& listener) {
    scene_.listener = listener;
    scene_.indoors = indoorsAt(listener.position);
}

float Stage::obstruction(vec3 source) const {
    // Rays stop short, because much that sounds lies on a box or in one.
    constexpr float kClearance = 0.8F;
    constexpr float kDetour = 1.2F;
    const vec3 ear = scene_.listener.position;
    const vec3 offset = source - ear;
    const float distance = glm::length(offset);
    if (distance < 2 * kClearance) {
        return 0;
    }
    const vec3 direction = offset / distance;
    const vec3 end = source - direction * kClearance;
    if (collision_.isClear(ear, end)) {
        return 0;
    }
    // Sound bends round a post or over a crate, so such things muffle it only in part.
    const vec3 across = kDetour * vec3(direction.z, 0, -direction.x);
    float blocked = 1;
    for (const vec3 detour : {across, -across, vec3(0, kDetour, 0)}) {
        blocked += collision_.isClear(ear, end + detour) ? 0.0F : 1.0F;
    }
    return blocked / 4;
}

std::optional<Cue> Stage::heard(const Sound& sound, Cue cue) const {
    if (cue.position) {
        const float away = glm::distance(*cue.position, scene_.listener.position) / sound.distance;
        cue.gain *= 1 - glm::smoothstep(kFadeFrom, kOutOfEarshot, away);
    }
    if (!(cue.gain > 0)) {
        return std::nullopt;
    }
    if (cue.position) {
        // What is far off or all around comes over the stacks, and only a roof shuts it out.
        const bool overhead = sound.soundClass == SoundClass::Distant;
        constexpr float kThroughRoof = 0.6F;
        cue.muffle = overhead ? kThroughRoof * scene_.indoors : obstruction(*cue.position);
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

}  // namespace salt::shooter::view::sound
