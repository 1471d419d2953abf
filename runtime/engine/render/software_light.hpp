#pragma once

#include "common/cache/texture/texture.hpp"
#include "runtime/engine/device/texture.hpp"

// A software driver takes as long to fetch a texel of 16 bytes as one of 4, and filters a volume
// with eight fetches. So it gets the baked light in wide texels, which ambient.glsl blends itself.
namespace salt::inline engine::render {

/// For each probe: its mean in two words, its slope in one and its cell's walls in one. The three
/// volumes must have one size.
device::Texture packProbes(const Texture& means, const Texture& slopes, const Texture& walls);

/// For each texel: itself, the next across, and the two below those. Each has the upper 11, 11 and
/// 10 bits of its half floats, red lowest.
device::Texture packEnvironment(const Texture& environment);

}  // namespace salt::inline engine::render
