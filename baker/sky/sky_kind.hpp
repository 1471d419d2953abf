#pragma once

#include "baker/graph/asset.hpp"
#include "baker/shader/exact_shader.hpp"

namespace salt {

/// [level.sky]
AssetKind skyKind(const ShaderDevice& device = {});

}  // namespace salt
