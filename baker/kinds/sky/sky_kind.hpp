#pragma once

#include "baker/kit/glsl/exact_shader.hpp"
#include "baker/pipeline/graph/asset.hpp"

namespace salt::kinds::sky {

/// [level.sky]
pipeline::AssetKind skyKind(const glsl::ShaderDevice& device = {});

}  // namespace salt::kinds::sky
