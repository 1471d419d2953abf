#pragma once

#include "baker/graph/asset.hpp"

namespace salt {

/// [sprite.NAME]: flat pixel art, made solid.
AssetKind spriteKind();

/// The kind of [mesh.NAME], which then also takes `sprite = "NAME"`.
AssetKind withSpriteMeshes(const AssetKind& meshes);

}  // namespace salt
