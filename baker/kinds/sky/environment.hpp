#pragma once

#include <vector>

#include "common/cache/texture/texture.hpp"
#include "common/image/image.hpp"
#include "common/math/vectors.hpp"

// Maps of all directions. Across runs the yaw, from -180 to 180 degrees. Down runs from the zenith
// to the nadir as the square root of the height, which puts most rows near the horizon.
namespace salt::kinds::sky {

vec2 environmentCoordinates(vec3 direction);
vec3 environmentDirection(vec2 coordinates);

/// The whole sphere, from the upper half: clamped in brightness, and with a dim ground below.
Image<vec4> closeSphere(const Image<vec4>& upperHalf, vec3 ground);

/// The sphere as GGX reflects it at `roughness`, seen along the normal.
Image<vec4> prefilter(const Image<vec4>& sphere, float roughness);

/// The mean radiance of an upper half, as a level surface receives it.
vec3 meanOverhead(const Image<vec4>& upperHalf);

/// RGBA16F; a volume if there are several slices.
Texture halfFloatTexture(const std::vector<Image<vec4>>& slices);
Image<vec4> halfFloatSlice(const Texture& texture, int slice);

}  // namespace salt::kinds::sky
