#pragma once

#include "baker/kinds/decals/stamp.hpp"
#include "baker/pipeline/graph/asset.hpp"

namespace salt::kinds::decals {

/// [atlas.NAME]
pipeline::AssetKind atlasKind(std::vector<StampSet> sets);

}  // namespace salt::kinds::decals
