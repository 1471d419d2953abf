#pragma once

#include <cstdint>

#include "common/math/vectors.hpp"

// Colours are linear everywhere; sRGB exists only in files and in recipes' "#rrggbb".
namespace salt::inline image {

float srgbToLinear(float encoded);
float linearToSrgb(float linear);

/// The linear colour of 0xRRGGBB.
vec3 hexColour(std::uint32_t srgb);

/// Rounds [0, 1] to a byte, clamping what lies outside.
inline std::uint8_t toByte(float unit) {
    return static_cast<std::uint8_t>(static_cast<int>(glm::clamp(unit, 0.0F, 1.0F) * 510 + 1) / 2);
}

}  // namespace salt::inline image
