#pragma once

#include "baker/pipeline/graph/asset.hpp"

namespace salt::kinds::material {

/// [material.NAME]
pipeline::AssetKind materialKind();

}  // namespace salt::kinds::material
