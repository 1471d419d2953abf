#pragma once

#include "baker/graph/asset.hpp"

namespace salt {

/// [scene.NAME]: sprites laid out on a ground, with lights, guards and a player.
AssetKind sceneKind();

}  // namespace salt
