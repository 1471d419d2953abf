#pragma once

#include "baker/pipeline/graph/asset.hpp"

namespace salt::kinds::ground {

/// [level.ground]
pipeline::AssetKind groundKind();

}  // namespace salt::kinds::ground
