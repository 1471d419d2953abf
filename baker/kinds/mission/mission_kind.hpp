#pragma once

#include "baker/pipeline/graph/asset.hpp"

namespace salt::kinds::mission {

/// [level.mission]
pipeline::AssetKind missionKind();

}  // namespace salt::kinds::mission
