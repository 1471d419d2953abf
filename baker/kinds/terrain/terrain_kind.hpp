#pragma once

#include "baker/pipeline/graph/asset.hpp"

namespace salt::kinds::terrain {

/// [level.terrain]. It knows its materials by name alone, and of the level only the extent, so
/// neither a new texture nor a moved prop erodes it again.
pipeline::AssetKind terrainKind();

}  // namespace salt::kinds::terrain
