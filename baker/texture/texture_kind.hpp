#pragma once

#include "baker/graph/asset.hpp"
#include "baker/shader/exact_shader.hpp"

namespace salt {

/// [texture.NAME]: textures/NAME/{albedo,orm,normal,height}.ktx2, from a `family` or a `shader`.
AssetKind textureKind(const ShaderDevice& device = {});

}  // namespace salt
