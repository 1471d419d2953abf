#pragma once

#include "runtime/engine/assets/layer_fitting.hpp"

// A software driver decodes a whole block for each texel that it reads, and would take several
// times as long to filter blocks, or to compile that. So it gets a recipe's ORM and normal maps as
// one map of bytes, for reliefAt in shaders/render/maps.glsl: the normal's x and y, the roughness,
// and in alpha the metalness above 127 or else the occlusion. Metal thus loses its occlusion.
namespace salt::inline engine::assets {

/// As large as the larger of the two maps, but no larger than a tile of that many metres needs.
LayerShape softwareReliefShape(const LayerShape& orm, const LayerShape& normal, float tileSize);

/// One level of that size, in `scratch`. The maps may have any formats and sizes.
ByteView softwareRelief(const Texture& orm, const Texture& normal, int width, int height,
                        Bytes& scratch);

}  // namespace salt::inline engine::assets
