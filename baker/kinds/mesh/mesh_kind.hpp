#pragma once

#include <vector>

#include "baker/kinds/mesh/prop.hpp"
#include "baker/pipeline/graph/asset.hpp"

namespace salt::kinds::mesh {

/// [mesh.NAME], baked to meshes/NAME.glb. The props are passed in to keep their sources out of
/// each other's keys.
pipeline::AssetKind meshKind(std::vector<Prop> props);

}  // namespace salt::kinds::mesh
