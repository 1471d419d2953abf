#pragma once

#include "baker/pipeline/graph/asset.hpp"

namespace salt::kinds::level {

/// [level]: places meshes on a slab and merges them into level/level.glb and level/level.json.
pipeline::AssetKind levelKind();

}  // namespace salt::kinds::level
