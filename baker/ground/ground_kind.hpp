#pragma once

#include "baker/graph/asset.hpp"

namespace salt {

/// [level.ground]
AssetKind groundKind();

}  // namespace salt
