#include "runtime/shooter/view/sound/ambience.hpp"

#include <algorithm>
#include <cmath>

#include "common/math/transform.hpp"

namespace salt::shooter::view::sound {
namespace {

/// Something heard now and then, from any direction.
struct Call {
    std::string_view sound;
    float meanInterval;  ///< seconds
    float distance;      ///< metres
    float height;
    bool needsSea;
};

constexpr std::array kCalls{
    Call{.sound = "seagull", .meanInterval = 11, .distance = 35, .height = 18, .needsSea = true},
    Call{.sound = "creak", .meanInterval = 17, .distance = 25, .height = 10, .needsSea = false},
    Call{.sound = "foghorn", .meanInterval = 55, .distance = 150, .height = 10, .needsSea = true},
};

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

}  // namespace

Ambience::Ambience(const Level& level, const Sky& sky)
    : level_(level), sky_(sky), random_(sky.seed) {
    for (const Call& call : kCalls) {
        secondsToCalls_.push_back(call.meanInterval * random_.range(0.15F, 0.5F));
    }
}

void Ambience::sustainWeather(Stage& stage) const {
    constexpr float kGale = 12;         // metres a second
    constexpr float kCraneHeight = 25;  // metres: the wind is twice as loud up there
    const audio::Scene& scene = stage.scene();
    const float rain = std::sqrt(sky_.rain);
    const float outdoors = glm::mix(1.0F, 0.5F, scene.indoors);
    const float muffle = 0.7F * scene.indoors;
    stage.sustain("rain", 0, {.gain = rain * outdoors, .muffle = muffle});
    stage.sustain("rain_roof", 0, {.gain = rain * scene.indoors});
    // Under a hole in the roof it can be heard on the floor.
    const auto floorOf = [](const Bounds& hole) {
        return vec3(hole.min.x + hole.max.x, 2 * hole.min.y, hole.min.z + hole.max.z) / 2.0F;
    };
    const auto hole = std::ranges::min_element(level_.roofHoles, {}, [&](const Bounds& each) {
        return glm::distance(floorOf(each), scene.listener.position);
    });
    if (hole != level_.roofHoles.end()) {
        stage.sustain("rain", 1, {.position = floorOf(*hole), .gain = rain * scene.indoors / 2});
    }

    const float height = std::clamp(scene.listener.position.y / kCraneHeight, 0.0F, 1.0F);
    const float wind = std::sqrt(std::min(glm::length(sky_.wind) / kGale, 1.0F)) * (1 + height);
    stage.sustain("wind", 0, {.gain = wind * outdoors, .muffle = muffle});
}

void Ambience::sustainSea(Stage& stage) const {
    if (level_.sea) {
        const vec3 water = nearestWater(*level_.sea, stage.scene().listener.position);
        stage.sustain("sea", 0, {.position = water});
    }
}

void Ambience::playThunder(Stage& stage, float time) {
    // Far thunder is made so by its own sound and gain, and the position only gives its direction.
    constexpr float kPlacedAt = 30;  // metres
    constexpr float kNear = 700;
    const Strike strike = latestStrike(sky_, time);
    // A pause would save up its thunder, and let it all go at once.
    if (strike.time > lastTime_.value_or(time) && !stage.scene().paused) {
        const float sinceFlash = time - strike.time;
        stage.play(strike.distance < kNear ? "thunder_near" : "thunder",
                   {.position = stage.scene().listener.position + kPlacedAt * strike.direction,
                    .gain = std::sqrt(kNear / std::max(strike.distance, kNear)),
                    .delay = std::max(strike.distance / kSpeedOfSound - sinceFlash, 0.0F)});
    }
    lastTime_ = time;
}

void Ambience::playCalls(Stage& stage, float seconds) {
    for (std::size_t i = 0; i < kCalls.size(); ++i) {
        const Call& call = kCalls[i];
        secondsToCalls_[i] -= seconds;
        if (secondsToCalls_[i] > 0 || (call.needsSea && !level_.sea)) {
            continue;
        }
        secondsToCalls_[i] = call.meanInterval * random_.range(0.5F, 1.5F);
        const float yaw = random_.spread(radians(180));
        const float distance = call.distance * random_.range(0.6F, 1.4F);
        const vec3 offset = distance * lookDirection(yaw) + vec3(0, call.height, 0);
        stage.play(call.sound, {.position = stage.scene().listener.position + offset});
    }
}

void Ambience::update(Stage& stage, float time, float seconds) {
    sustainWeather(stage);
    sustainSea(stage);
    playThunder(stage, time);
    playCalls(stage, stage.scene().paused ? 0 : seconds);
}

}  // namespace salt::shooter::view::sound
