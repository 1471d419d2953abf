#pragma once

#include "baker/graph/asset.hpp"

namespace salt {

/// [atlas.NAME]
AssetKind atlasKind();

}  // namespace salt
