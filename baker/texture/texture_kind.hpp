#pragma once

#include "baker/graph/asset.hpp"
#include "common/gl/headless_context.hpp"

namespace salt {

/// [texture.NAME]: textures/NAME/{albedo,orm,normal,height}.ktx2, from a `family` or a `shader`.
AssetKind textureKind(gl::Device device = gl::Device::Software);

}  // namespace salt
