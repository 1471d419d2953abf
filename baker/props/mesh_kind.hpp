#pragma once

#include <vector>

#include "baker/graph/asset.hpp"
#include "baker/props/prop.hpp"

namespace salt {

/// [mesh.NAME], baked to meshes/NAME.glb. The props are passed in to keep their sources out of
/// each other's keys.
AssetKind meshKind(std::vector<Prop> props);

}  // namespace salt
