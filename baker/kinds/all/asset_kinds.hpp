#pragma once

#include <vector>

#include "baker/kinds/all/content.hpp"
#include "baker/kit/glsl/exact_shader.hpp"
#include "baker/pipeline/graph/asset.hpp"

namespace salt::kinds {

/// Every kind of asset that a recipe can hold.
std::vector<pipeline::AssetKind> assetKinds(const Content& content,
                                            const glsl::ShaderDevice& device = {});

}  // namespace salt::kinds
