#pragma once

#include "baker/kinds/sprite/art.hpp"
#include "baker/pipeline/graph/asset.hpp"

namespace salt::kinds::sprite {

/// [sprite.NAME]: flat pixel art, made solid.
pipeline::AssetKind spriteKind(const std::vector<Art>& catalogue);

/// The kind of [mesh.NAME], which then also takes `sprite = "NAME"`.
pipeline::AssetKind withSpriteMeshes(const pipeline::AssetKind& meshes);

}  // namespace salt::kinds::sprite
