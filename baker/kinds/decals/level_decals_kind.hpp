#pragma once

#include "baker/pipeline/graph/asset.hpp"

namespace salt::kinds::decals {

/// [level.decals]: fills the label slots of placed props, and places what the recipe adds.
pipeline::AssetKind levelDecalsKind();

}  // namespace salt::kinds::decals
