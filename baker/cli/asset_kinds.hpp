#pragma once

#include <vector>

#include "baker/graph/asset.hpp"
#include "baker/shader/exact_shader.hpp"

namespace salt {

/// Every kind of asset that a recipe can hold.
std::vector<AssetKind> assetKinds(const ShaderDevice& device = {});

}  // namespace salt
