#pragma once

#include "baker/graph/asset.hpp"

namespace salt {

/// [material.NAME]
AssetKind materialKind();

}  // namespace salt
