#pragma once

#include "baker/graph/asset.hpp"
#include "common/gl/headless_context.hpp"

namespace salt {

/// [level.sky]
AssetKind skyKind(gl::Device device = gl::Device::Software);

}  // namespace salt
