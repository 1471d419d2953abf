#pragma once

#include "common/math/vectors.hpp"

namespace salt::kinds::sky {

/// Below this height, in degrees, the sun gives no direct light, and the moon does.
constexpr float kSunsetHeight = -1;

/// The light at one height of the sun. Colours are linear, on the scale of Sky.
struct Daytime {
    vec3 colour{0};  ///< of the direct light: the sun's, or the moon's
    float strength = 0;
    vec3 zenith{0};
    vec3 horizon{0};
    vec3 glow{0};       ///< low down, on the sun's side
    vec3 afterglow{0};  ///< what the clouds still get of a sun that has left the ground
    vec3 deck{0};       ///< a storm's brightness, as a share of its own by day
    float darkness = 0;
    float exposure = 0;  ///< stops, so that dusk and night look it
};

/// Between hours that were chosen by eye. `sunHeight` is in degrees.
Daytime daytimeAt(float sunHeight);

}  // namespace salt::kinds::sky
