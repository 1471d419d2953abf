#pragma once

#include "baker/kit/geometry/mesh.hpp"
#include "common/cache/sprites/sprite.hpp"

// From a flat picture to voxels, and from those to triangles.
namespace salt::kinds::sprite {

enum class Solid {
    Revolve,  ///< each row turns about the upright through the middle of the drawing
    Extrude,  ///< the picture is the front, and goes back by the thickness
    Block,    ///< the same, but the top rows of each column show the top, as of a house or a chest
};

/// Fills in the slices and the heights. `thickness` does not matter to Revolve, and `base` only to
/// that: so many rows at the bottom, up to the radius, show the near side of a round foot.
sprites::Sprite makeSolid(Image<Rgba8> picture, Solid solid, int thickness, int base = 0);

/// Both meshes are in the sprite's voxel coordinates, with UVs from 0 to 1 across its picture.
/// This one is the voxels' visible faces, merged greedily into rectangles.
geometry::Mesh meshFaces(const sprites::Sprite& sprite, Solid solid);
/// A lathe through the outline of a revolved picture, which fills any hollows.
geometry::Mesh meshRound(const sprites::Sprite& sprite);

}  // namespace salt::kinds::sprite
