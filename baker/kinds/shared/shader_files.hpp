#pragma once

#include "baker/kit/glsl/exact_shader.hpp"
#include "baker/pipeline/graph/asset.hpp"

namespace salt::kinds {

/// So that the asset's key covers every file that is read. Valid while the request is.
glsl::ShaderFiles shaderFilesOf(pipeline::Request& request);

}  // namespace salt::kinds
