#pragma once

#include "baker/kit/glsl/exact_shader.hpp"
#include "baker/pipeline/graph/asset.hpp"

namespace salt::kinds::texture {

/// [texture.NAME]: textures/NAME/{albedo,orm,normal,height}.ktx2, from a `family` or a `shader`.
pipeline::AssetKind textureKind(const glsl::ShaderDevice& device = {});

}  // namespace salt::kinds::texture
