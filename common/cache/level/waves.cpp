#include "common/cache/level/waves.hpp"

#include <cmath>

#include "common/math/exact.hpp"

namespace salt::inline cache {
namespace {

constexpr double kGravity = 9.81;  // metres a second, squared

struct Swell {
    float length;   ///< metres
    float height;   ///< metres, crest to trough
    float heading;  ///< degrees from +X toward +Z
};

/// A harbour's chop. No length is a multiple of another, so the sum does not repeat.
constexpr std::array<Swell, std::tuple_size_v<Waves>> kSwells = {{{23.1F, 0.2F, 68},
                                                                  {14.3F, 0.15F, 109},
                                                                  {9.7F, 0.11F, 37},
                                                                  {6.9F, 0.08F, 84},
                                                                  {4.3F, 0.056F, 131},
                                                                  {2.9F, 0.042F, 52},
                                                                  {1.93F, 0.03F, 97},
                                                                  {1.31F, 0.02F, 14},
                                                                  {0.89F, 0.014F, 152},
                                                                  {0.59F, 0.009F, 73},
                                                                  {0.37F, 0.005F, 118}}};

}  // namespace

Waves wavesAt(double time) {
    Waves waves;
    for (std::size_t index = 0; index < waves.size(); ++index) {
        const Swell& swell = kSwells[index];
        const float number = kTau / swell.length;
        const float heading = radians(swell.heading);
        const double deepWaterFrequency = std::sqrt(kGravity * number);
        const double phase = static_cast<double>(index * index) - deepWaterFrequency * time;
        waves[index] = {number * vec2(exact::cos(heading), exact::sin(heading)), swell.height / 2,
                        static_cast<float>(std::fmod(phase, double{kTau}))};
    }
    return waves;
}

vec3 waveDisplacement(const Waves& waves, vec2 place) {
    vec3 sum(0);
    for (std::size_t index = 0; index < kMovingWaves; ++index) {
        const SeaWave& wave = waves[index];
        const float angle = glm::dot(wave.number, place) + wave.phase;
        const vec2 sway = glm::normalize(wave.number) * exact::cos(angle);
        sum += wave.amplitude * vec3(sway.x, exact::sin(angle), sway.y);
    }
    return sum;
}

mat4 rideWaves(const Waves& waves, vec2 place, float hullLength) {
    const auto heightAt = [&](float x, float z) {
        return waveDisplacement(waves, place + vec2(x, z) * (hullLength / 2)).y;
    };
    const float alongX = (heightAt(1, 0) - heightAt(-1, 0)) / hullLength;
    const float alongZ = (heightAt(0, 1) - heightAt(0, -1)) / hullLength;
    return translation({0, heightAt(0, 0), 0}) * orientation(0, -alongZ, alongX);
}

}  // namespace salt::inline cache
