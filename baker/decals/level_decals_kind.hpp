#pragma once

#include "baker/graph/asset.hpp"

namespace salt {

/// [level.decals]: fills the label slots of placed props, and places what the recipe adds.
AssetKind levelDecalsKind();

}  // namespace salt
