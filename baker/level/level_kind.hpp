#pragma once

#include "baker/graph/asset.hpp"

namespace salt {

/// [level]: places meshes on a slab and merges them into level/level.glb and level/level.json.
AssetKind levelKind();

}  // namespace salt
