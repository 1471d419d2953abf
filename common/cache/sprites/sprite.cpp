#include "common/cache/sprites/sprite.hpp"

#include <algorithm>

#include "common/cache/sprites/texels.hpp"

namespace salt::inline cache::sprites {
namespace {

constexpr const char* kPicture = "picture.ktx2";
constexpr const char* kHeights = "heights.ktx2";
constexpr const char* kSlices = "slices.ktx2";

}  // namespace

bool Sprite::isSolid(ivec3 voxel) const {
    return holds(picture, {voxel.x, voxel.y}) && voxel.z >= 0 && voxel.z < depth &&
           slices[indexOf(voxel)] != 0;
}

int Sprite::top() const {
    const auto last = std::find(slices.rbegin(), slices.rend(), 255);
    const int slice = picture.width * depth;
    return (static_cast<int>(slices.rend() - last) + slice - 1) / slice;
}

bool Piece::holds(const Sprite& shape, ivec3 voxel) const {
    ivec3 own = voxel - corner(shape);
    own.x = mirrored ? shape.picture.width - 1 - own.x : own.x;
    return shape.isSolid(own);
}

std::string spritePath(const std::string& name, const char* file) {
    return fmt::format("sprites/{}/{}", name, file);
}

Files writeSprite(const Sprite& sprite, const std::string& name) {
    const Texture slices{.format = TextureFormat::R8,
                         .width = sprite.picture.width,
                         .height = sprite.depth,
                         .layers = sprite.picture.height,
                         .levels = {Blob(sprite.slices)},
                         .metadata = Value::table({{"front", sprite.front}})};
    return {{spritePath(name, kPicture), writeTexels(sprite.picture, TextureFormat::Rgba8Srgb)},
            {spritePath(name, kHeights), writeTexels(sprite.relief, TextureFormat::Rg8)},
            {spritePath(name, kSlices), writeKtx2(slices)}};
}

Sprite readSprite(const ReadFile& read, const std::string& name) {
    const std::string picture = spritePath(name, kPicture);
    const std::string heights = spritePath(name, kHeights);
    const std::string solid = spritePath(name, kSlices);
    const Texture slices = readKtx2(read(solid), solid);
    Sprite sprite{.picture = readTexels<Rgba8>(read(picture), picture, TextureFormat::Rgba8Srgb),
                  .relief = readTexels<Relief>(read(heights), heights, TextureFormat::Rg8),
                  .depth = slices.height,
                  .front = static_cast<int>(slices.metadata["front"].index(slices.height)),
                  .slices = Bytes(slices.levels[0].begin(), slices.levels[0].end())};
    const ivec3 size = sprite.size();
    if (std::max({size.x, size.y, size.z}) > kLargestSprite || slices.format != TextureFormat::R8 ||
        slices.faces != 1 || ivec2(slices.width, slices.layers) != sizeOf(sprite.picture) ||
        sizeOf(sprite.relief) != sizeOf(sprite.picture)) {
        fail("{}: the sprite's picture, heights and slices do not fit each other", solid);
    }
    return sprite;
}

}  // namespace salt::inline cache::sprites
