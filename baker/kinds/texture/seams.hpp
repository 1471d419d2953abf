#pragma once

#include <cstdint>

#include "common/image/image.hpp"

namespace salt::kinds::texture {

/// For each channel, whether the image breaks where it wraps.
struct Seams {
    std::array<bool, 4> leftToRight{};
    std::array<bool, 4> topToBottom{};
};

/// A seam is a step across the wrap that is clearly greater than the step between any two
/// neighbouring columns or rows inside. So a checker board has none, and a gradient has one.
Seams findSeams(const Image<std::array<std::uint16_t, 4>>& image);

}  // namespace salt::kinds::texture
