#pragma once

#include <functional>
#include <string>

#include "common/core/buffer.hpp"
#include "common/image/image.hpp"
#include "common/math/vectors.hpp"

// Flat pixel art and the solid that it stands for. A voxel is one pixel wide; x runs east, y up and
// z south, and the voxel (x, y, z) is seen at the pixel (x, z - y). So a pixel and a height name a
// point, which is all that a shadow ray needs.
namespace salt::inline cache::sprites {

constexpr int kLargestSprite = 128;  // pixels a side, and voxels deep
constexpr float kPixelsAMetre = 16;  // in a sprite's mesh

using ReadFile = std::function<Blob(const std::string& path)>;
using Files = std::vector<std::pair<std::string, Blob>>;

struct Relief {
    /// Of the first empty voxel in front of what the pixel shows; the ground's is 0.
    std::uint8_t height = 0;
    std::uint8_t glow = 0;  ///< 255 where the pixel needs no light
};

struct Sprite {
    Image<Rgba8> picture;  ///< sRGB; alpha is 0 or 255
    Image<Relief> relief;
    int depth = 1;
    int front = 0;  ///< the z of the plane in which the picture stands
    /// One slice for each height, from the ground up, each of `depth` rows; 255 is solid.
    Bytes slices;

    ivec3 size() const { return {picture.width, picture.height, depth}; }
    std::size_t indexOf(ivec3 voxel) const {
        return (static_cast<std::size_t>(voxel.y) * depth + voxel.z) * picture.width + voxel.x;
    }
    /// All outside is empty.
    bool isSolid(ivec3 voxel) const;
    /// One more than the height of its highest voxel.
    int top() const;
};

/// A sprite standing somewhere.
struct Piece {
    std::size_t sprite = 0;
    ivec2 at{0};  ///< x and z of the middle of its picture's bottom row
    bool mirrored = false;
    int lift = 0;  ///< above the ground; only what casts no shadow has any

    /// Where the sprite's voxel (0, 0, 0) lies, before mirroring.
    ivec3 corner(const Sprite& shape) const {
        return {at.x - shape.picture.width / 2, lift, at.y - shape.front};
    }
    bool holds(const Sprite& shape, ivec3 voxel) const;
};

/// "sprites/NAME/FILE".
std::string spritePath(const std::string& name, const char* file);
constexpr const char* kSpriteMesh = "mesh.glb";

/// Its picture, heights and slices.
Files writeSprite(const Sprite& sprite, const std::string& name);
Sprite readSprite(const ReadFile& read, const std::string& name);

}  // namespace salt::inline cache::sprites
