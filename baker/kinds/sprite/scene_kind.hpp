#pragma once

#include "baker/pipeline/graph/asset.hpp"

namespace salt::kinds::sprite {

/// [scene.NAME]: sprites laid out on a ground, with lights, guards and a player.
pipeline::AssetKind sceneKind();

}  // namespace salt::kinds::sprite
