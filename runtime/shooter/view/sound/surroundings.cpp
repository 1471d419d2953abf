#include "runtime/shooter/view/sound/surroundings.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "runtime/shooter/sim/world.hpp"

namespace salt::shooter::view::sound {
namespace {

/// Ambience outranks a rifle in the mixer, so it must leave voices for the fight.
constexpr std::size_t kMostLoops = 14;

/// From 0 outside to 1 well inside.
float indoorsAt(const Level& level, vec3 ear) {
    constexpr float kDoorwayDepth = 3;  // metres over which outdoors turns into indoors
    float most = 0;
    for (const Room& turned : level.indoors) {
        const Bounds& room = turned.box;
        const vec3 point = transformPoint(turned.unturning(), ear);
        if (point.y >= room.min.y && point.y <= room.max.y) {
            const vec3 inside = glm::min(point - room.min, room.max - point);
            const vec3 half = (room.max - room.min) / 2.0F;
            const float full = std::clamp(std::min(half.x, half.z), 0.1F, kDoorwayDepth);
            most = std::max(most, glm::smoothstep(0.0F, full, std::min(inside.x, inside.z)));
        }
    }
    return most;
}

/// Seen from above, the water nearest to `point`: just off an edge of one of the shores.
vec3 nearestWater(const Sea& sea, vec3 point) {
    constexpr float kOffshore = 2;  // metres
    const auto isDry = [&](vec3 at) {
        return std::any_of(sea.shores.begin(), sea.shores.end(), [&](const Bounds& shore) {
            return at.x > shore.min.x && at.x < shore.max.x && at.z > shore.min.z &&
                   at.z < shore.max.z;
        });
    };
    const vec3 below(point.x, sea.level, point.z);
    if (!isDry(below)) {
        return below;
    }
    vec3 nearest(1e6F);
    for (const Bounds& shore : sea.shores) {
        const float x = std::min(std::max(point.x, shore.min.x), shore.max.x);
        const float z = std::min(std::max(point.z, shore.min.z), shore.max.z);
        for (const vec3 edge : {vec3(shore.min.x - kOffshore, sea.level, z),
                                vec3(shore.max.x + kOffshore, sea.level, z),
                                vec3(x, sea.level, shore.min.z - kOffshore),
                                vec3(x, sea.level, shore.max.z + kOffshore)}) {
            if (glm::distance(edge, point) < glm::distance(nearest, point) && !isDry(edge)) {
                nearest = edge;
            }
        }
    }
    return nearest;
}

vec3 floorOf(const Bounds& hole) {
    return {hole.centre().x, hole.min.y, hole.centre().z};
}

/// A zone is heard through its openings, and not through the walls round it.
float nearnessOf(const Zone& zone, const Collision& collision, vec3 ear) {
    if (!zone.region) {
        return 1;
    }
    const vec3 edge = zone.region->nearest(ear);
    const float away = glm::distance(edge, ear);
    const bool isHeard = away == 0 || (away < zone.fade && collision.isClear(ear, edge));
    return isHeard ? 1 - glm::smoothstep(0.0F, zone.fade, away) : 0;
}

float strengthOf(Weather weather, const Sky& sky, vec3 ear) {
    constexpr float kGale = 12;         // metres a second
    constexpr float kWindyHeight = 25;  // metres: the wind is twice as loud up there
    switch (weather) {
        case Weather::Rain:
            return std::sqrt(sky.rain);
        case Weather::Wind:
            return std::sqrt(std::min(glm::length(sky.wind) / kGale, 1.0F)) *
                   (1 + std::clamp(ear.y / kWindyHeight, 0.0F, 1.0F));
        case Weather::Any:
            break;
    }
    return 1;
}

}  // namespace

Surroundings::Surroundings(Stage& stage, const sim::World& world, Ambience ambience, const Sky& sky)
    : stage_(stage),
      world_(world),
      ambience_(std::move(ambience)),
      sky_(sky),
      random_(sky.seed),
      nearness_(ambience_.zones.size()),
      shares_(ambience_.zones.size()) {
    std::map<std::string_view, std::size_t> allRound;
    std::map<std::string_view, std::uint32_t> voices;
    for (const AmbientSound& sound : ambience_.sounds) {
        Source source{.first = sources_.size(), .owner = voices[sound.sound]++};
        if (!sound.loops()) {
            // Sooner than usual, and out of step with one another.
            source.untilPlay = (sound.every.x + sound.every.y) / 2 * random_.range(0.15F, 0.5F);
        } else if (sound.origin == SoundOrigin::Around) {
            source.first = allRound.try_emplace(sound.sound, source.first).first->second;
        }
        sources_.push_back(source);
    }
    loudest_.reserve(sources_.size());
}

void Surroundings::enterZones(float seconds) {
    constexpr float kQuickestChange = 0.6F;  // seconds, as on coming round a corner
    const vec3 ear = stage_.scene().listener.position;
    const float most = lastTime_ ? seconds / kQuickestChange : 1;
    roof_ = indoorsAt(world_.level, ear);
    float left = 1;
    float enclosed = 0;
    float elsewhere = roof_;
    for (std::size_t index = 0; index < shares_.size(); ++index) {
        const Zone& zone = ambience_.zones[index];
        float& nearness = nearness_[index];
        nearness =
            std::clamp(nearnessOf(zone, world_.collision, ear), nearness - most, nearness + most);
        shares_[index] = left * nearness;
        if (zone.region) {
            left -= shares_[index];
            enclosed += shares_[index] * zone.reverb.value_or(roof_);
        } else {
            elsewhere = std::max(elsewhere, zone.reverb.value_or(0));
        }
    }
    shelter_ = std::max(roof_, enclosed);
    stage_.scene().indoors = std::min(enclosed + left * elsewhere, 1.0F);
}

audio::Cue Surroundings::cueOf(const AmbientSound& sound) const {
    const Level& level = world_.level;
    const vec3 ear = stage_.scene().listener.position;
    audio::Cue cue{.gain = sound.gain * strengthOf(sound.weather, sky_, ear), .range = sound.range};
    cue.gain *= sound.zone >= 0 ? std::sqrt(shares_[sound.zone]) : 1;
    if (sound.heard == Heard::Outdoors) {
        cue.gain *= glm::mix(1.0F, 0.5F, shelter_);
        cue.muffle = 0.7F * shelter_;
    } else if (sound.heard == Heard::Indoors) {
        cue.gain *= roof_;
    }
    if (sound.origin == SoundOrigin::Place) {
        cue.position = sound.region.nearest(ear);
    } else if (sound.origin == SoundOrigin::Sea && level.sea) {
        cue.position = nearestWater(*level.sea, ear);
    } else if (sound.origin == SoundOrigin::RoofHole && !level.roofHoles.empty()) {
        cue.position = floorOf(std::ranges::min(level.roofHoles, {}, [&](const Bounds& hole) {
            return glm::distance(floorOf(hole), ear);
        }));
    } else if (sound.origin != SoundOrigin::Around) {
        cue.gain = 0;
    }
    return cue;
}

void Surroundings::sustainLoops() {
    for (std::size_t index = 0; index < sources_.size(); ++index) {
        if (!ambience_.sounds[index].loops()) {
            continue;
        }
        const audio::Cue cue = cueOf(ambience_.sounds[index]);
        audio::Cue& shared = sources_[sources_[index].first].cue;
        if (sources_[index].first == index) {
            shared = cue;
        } else if (cue.gain > 0) {
            const float gain = std::hypot(shared.gain, cue.gain);
            shared.muffle =
                glm::mix(shared.muffle, cue.muffle, cue.gain * cue.gain / (gain * gain));
            shared.gain = gain;
        }
    }
    loudest_.clear();
    for (std::size_t index = 0; index < sources_.size(); ++index) {
        if (sources_[index].first == index && ambience_.sounds[index].loops()) {
            const float level = stage_.levelOf(ambience_.sounds[index].sound, sources_[index].cue);
            if (level > 0) {
                loudest_.emplace_back(-level, index);
            }
        }
    }
    if (loudest_.size() > kMostLoops) {
        std::ranges::nth_element(loudest_, loudest_.begin() + kMostLoops);
        loudest_.resize(kMostLoops);
    }
    for (const auto& [level, index] : loudest_) {
        stage_.sustain(ambience_.sounds[index].sound, sources_[index].owner, sources_[index].cue);
    }
}

void Surroundings::playCalls(float seconds) {
    for (std::size_t index = 0; index < sources_.size(); ++index) {
        const AmbientSound& sound = ambience_.sounds[index];
        float& untilPlay = sources_[index].untilPlay;
        if (sound.loops() || sound.gain == 0 || (untilPlay -= seconds) > 0) {
            continue;
        }
        untilPlay = random_.range(sound.every.x, sound.every.y);
        audio::Cue cue = cueOf(sound);
        if (sound.origin == SoundOrigin::Place) {
            cue.position = sound.region.pointAt(random_.inBox(vec3(-1), vec3(1)));
        } else if (sound.origin == SoundOrigin::Around) {
            const float yaw = random_.spread(radians(180));
            const float distance = random_.range(sound.distance.x, sound.distance.y);
            const vec3 offset = distance * lookDirection(yaw) + vec3(0, sound.height, 0);
            cue.position = stage_.scene().listener.position + offset;
            // It is in the listener's own zone, wherever the walls are.
            cue.isMuffled = sound.zone < 0 || !ambience_.zones[sound.zone].region;
        }
        stage_.play(sound.sound, cue);
    }
}

void Surroundings::playThunder(float time) {
    // Far thunder is made so by its own sound and gain, and the position only gives its direction.
    constexpr float kPlacedAt = 30;  // metres
    constexpr float kNear = 700;
    const Strike strike = latestStrike(sky_, time);
    // A pause would save up its thunder, and let it all go at once.
    if (strike.time > lastTime_.value_or(time) && !stage_.scene().paused) {
        const float sinceFlash = time - strike.time;
        stage_.play(strike.distance < kNear ? "thunder_near" : "thunder",
                    {.position = stage_.scene().listener.position + kPlacedAt * strike.direction,
                     .gain = std::sqrt(kNear / std::max(strike.distance, kNear)),
                     .delay = std::max(strike.distance / kSpeedOfSound - sinceFlash, 0.0F)});
    }
    lastTime_ = time;
}

void Surroundings::update(float time, float seconds) {
    enterZones(seconds);
    sustainLoops();
    playThunder(time);
    playCalls(stage_.scene().paused ? 0 : seconds);
}

}  // namespace salt::shooter::view::sound
