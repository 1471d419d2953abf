#pragma once

#include "common/cache/sprites/scene.hpp"
#include "common/core/value.hpp"

namespace salt::kinds::sprite {

/// From each pixel to the edge of the nearest of a scene's paths: negative on one, and at most 16.
Image<float> pathDistances(ivec2 size, const Value& paths);

/// Grass, flowers and cobbled paths, worn bare under what stands on them.
Image<Rgba8> drawGround(const Image<float>& offPath, const Image<sprites::MapCell>& map,
                        std::uint32_t seed);

/// A mound of turned earth south of a headstone's foot.
void addPlot(Image<Rgba8>& ground, ivec2 foot, std::uint32_t seed);

}  // namespace salt::kinds::sprite
