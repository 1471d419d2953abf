#pragma once

#include <cstdint>

#include "common/core/value.hpp"
#include "common/math/vectors.hpp"

namespace salt::inline cache {

constexpr const char* kSkyPath = "level/sky.json";

/// A level's weather: the recipe's [level.sky]. Colours are linear, on a scale where a white wall
/// that faces the sun has a radiance of sunColour / pi.
struct Sky {
    vec3 sunDirection{0, 1, 0};   ///< unit, toward the sun; or the moon, once that has set
    vec3 sunColour{1};            ///< irradiance on a surface that faces it
    vec3 ambient{0.3F};           ///< the upper sky's mean radiance
    float cloud = 0;              ///< 0 to 1
    float rain = 0;               ///< 0 to 1
    float haze = 0;               ///< extinction per metre, at the ground
    vec2 wind{0};                 ///< metres a second along x and z
    float lightningInterval = 0;  ///< mean seconds between strikes; 0 for none
    std::uint32_t seed = 0;
    float gusts = 0;  ///< 0 to 1: the share by which the wind rises and falls
    /// No deck of cloud: the air is clear, the sun reaches the horizon, and the grade is neutral.
    bool fair = false;
    bool moonlit = false;  ///< the direct light is the moon's
    float darkness = 0;    ///< from 0 by day, through dusk, to 1 when all the stars are out
    float exposure = 0;    ///< stops, added to what the eye would choose
};

struct Strike {
    float time = 0;  ///< seconds from the start
    vec3 direction{0, 1, 0};
    float distance = 0;  ///< metres; sets the thunder's delay
};

/// The last strike at or before `time`. Where there is none, its time is far in the past.
Strike latestStrike(const Sky& sky, float time);
/// The flickering brightness of a strike at `time`, from 0 to 1.
float flashOf(const Strike& strike, float time);

Value toValue(const Sky& sky);
Sky readSky(const Value& value);

}  // namespace salt::inline cache
