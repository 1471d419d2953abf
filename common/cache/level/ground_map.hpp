#pragma once

#include <string>

#include "common/cache/texture/texture.hpp"
#include "common/math/vectors.hpp"

// The state of the ground, as the renderer and the game both read it. See docs/decals.md.
namespace salt::inline cache {

class Cache;

/// RGBA8: height, damp, oil, lane wear. It repeats: uv = (xz - metadata.origin) / tile size.
constexpr const char* kGroundMaskPath = "level/ground_mask.ktx2";
/// RG8 over the same square: white paint, yellow paint.
constexpr const char* kGroundMarkingsPath = "level/ground_markings.ktx2";
/// RGBA8, tiling: grain, blotches, cracks, sealant.
constexpr const char* kGroundDetailPath = "level/ground_detail.ktx2";
/// RGBA8, tiling: the broad slope along x and z, and then the fine one.
constexpr const char* kGroundSlopesPath = "level/ground_slopes.ktx2";

/// The metres that the mask's height spans. The waterline is in the middle.
constexpr float kGroundHeightRange = 0.08F;

/// Filters the mask's bytes as the GPU does. Places are a world position's x and z.
class GroundMap {
  public:
    /// Dry everywhere.
    GroundMap() = default;
    /// Dry if the cache has no ground.
    explicit GroundMap(const Cache& cache);
    GroundMap(Texture mask, const std::string& file);

    /// In metres; negative above the waterline.
    float waterDepth(vec2 place) const;
    bool isPuddle(vec2 place) const { return waterDepth(place) > 0; }
    /// From 0, dry, through damp to 1, under water.
    float wetness(vec2 place) const;

  private:
    vec4 sample(vec2 place) const;

    Texture mask_;
    vec2 origin_{0};
};

}  // namespace salt::inline cache
