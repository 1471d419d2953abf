#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>

// How far a fresh breeze moves a vertex whose material has a Sway. It is kept as a square root in
// the alpha of Vertex::paint, which no other program reads and every step of a bake carries along.
// shaders/render/wind.glsl has the motion.
namespace salt::inline cache {

constexpr float kFarthestSway = 2;  // metres

inline std::uint8_t swayByte(float metres) {
    const float share = std::clamp(metres / kFarthestSway, 0.0F, 1.0F);
    return static_cast<std::uint8_t>(std::round(255 * std::sqrt(share)));
}

inline float swayMetres(std::uint8_t byte) {
    const float root = static_cast<float>(byte) / 255;
    return kFarthestSway * root * root;
}

}  // namespace salt::inline cache
