#pragma once

#include "baker/graph/asset.hpp"

namespace salt {

/// [level.mission]
AssetKind missionKind();

}  // namespace salt
