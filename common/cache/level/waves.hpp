#pragma once

#include <array>

#include "common/math/transform.hpp"

// The sea's surface is a sum of Gerstner waves. The shaders get their waves from here, so what
// floats agrees with what is drawn.
namespace salt::inline cache {

struct SeaWave {
    vec2 number{0};       ///< radians a metre, along x and z, in the direction of travel
    float amplitude = 0;  ///< metres
    float phase = 0;      ///< radians, at the origin
};

/// The longest few move the water; the rest are too short to do more than tilt it.
constexpr std::size_t kMovingWaves = 4;
using Waves = std::array<SeaWave, kMovingWaves + 7>;

Waves wavesAt(double time);

/// How far the water that rests at (x, z) has moved.
vec3 waveDisplacement(const Waves& waves, vec2 place);

/// The rise, pitch and roll, about its own origin, of a hull that lies at (x, z).
mat4 rideWaves(const Waves& waves, vec2 place, float hullLength);

}  // namespace salt::inline cache
