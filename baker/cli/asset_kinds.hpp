#pragma once

#include <vector>

#include "baker/graph/asset.hpp"
#include "common/gl/headless_context.hpp"

namespace salt {

/// Every kind of asset that a recipe can hold.
std::vector<AssetKind> assetKinds(gl::Device device = gl::Device::Software);

}  // namespace salt
