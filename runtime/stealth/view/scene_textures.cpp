#include "runtime/stealth/view/scene_textures.hpp"

#include <algorithm>

#include "common/cache/sprites/texels.hpp"

namespace salt::stealth::view {
namespace {

using namespace sprites;

using device::Format;

/// One RGBA32UI texel, so that a single fetch says both what is here and how far is safe.
struct Brick {
    std::uint64_t voxels = 0;
    /// For each octant of directions, the side in bricks of the empty cube that has this brick in
    /// its near corner. Unlike a plain distance, that is large for a ray leaving a surface.
    std::array<std::uint8_t, 8> leaps{};
};

constexpr int kLongestLeap = 60;  // bricks

void measureLeaps(std::vector<Brick>& bricks, ivec3 across, int octant) {
    const ivec3 way(1 - 2 * (octant & 1), 1 - (octant & 2), 1 - (octant & 4) / 2);
    // Counted against the octant's way, with a border of open space, so every neighbour is known.
    const int row = across.x + 1;
    const int layer = row * (across.y + 1);
    Bytes leaps(static_cast<std::size_t>(layer) * (across.z + 1), kLongestLeap);
    const auto unflipped = [&](int axis, int step) {
        return way[axis] < 0 ? step - 1 : across[axis] - step;
    };
    for (int z = 1; z <= across.z; ++z) {
        for (int y = 1; y <= across.y; ++y) {
            const int first = (unflipped(2, z) * across.y + unflipped(1, y)) * across.x;
            for (int x = 1; x <= across.x; ++x) {
                Brick& brick = bricks[first + unflipped(0, x)];
                std::uint8_t* here = &leaps[z * layer + y * row + x];
                const int ahead =
                    std::min({here[-1], here[-row], here[-row - 1], here[-layer], here[-layer - 1],
                              here[-layer - row], here[-layer - row - 1]});
                *here = static_cast<std::uint8_t>(
                    brick.voxels != 0 ? 0 : std::min(ahead + 1, kLongestLeap));
                brick.leaps[octant] = *here;
            }
        }
    }
}

std::vector<Brick> bricksOf(const VoxelVolume& volume) {
    std::vector<Brick> bricks;
    bricks.reserve(volume.bricks().size());
    for (const std::uint64_t voxels : volume.bricks()) {
        bricks.push_back({voxels});
    }
    const ivec3 across = volume.bricksAcross();
    for (int octant = 0; octant < 8; ++octant) {
        measureLeaps(bricks, across, octant);
    }
    return bricks;
}

/// A round solid's foot reaches past its picture. The ground drawn there would lie inside it, and
/// be black, so it is lit as the solid's own surface instead.
Image<Relief> reliefOfGround(const Scene& scene) {
    Image<Relief> relief(scene.size().x, scene.size().y);
    for (int z = 0; z < relief.height; ++z) {
        for (int x = 0; x < relief.width; ++x) {
            std::uint8_t& height = relief.at(x, z).height;
            while (height < kLargestSprite && scene.volume.isSolid({x, height, z + height})) {
                ++height;
            }
        }
    }
    return relief;
}

template <typename Pixel>
device::Texture uploadImage(const Image<Pixel>& image, Format format) {
    device::Texture texture({format, {image.width, image.height}}, {device::Filter::Nearest});
    texture.write(image.pixels.data(), {image.width, image.height, 1});
    return texture;
}

template <typename Texel>
device::Table uploadTable(const std::vector<Texel>& texels, Format format) {
    return {format, texels.data(), texels.size() * sizeof(Texel)};
}

}  // namespace

SceneTextures::SceneTextures(const Scene& scene) : scene_(scene) {
    uploadSprites();
    std::vector<ivec4> bodies;
    bodies.reserve(scene.pieces.size());
    for (const Piece& piece : scene.pieces) {
        bodies.push_back(bodyOf(piece));
    }
    bodies_ = uploadTable(bodies, Format::Rgba32I);
    map_ = uploadImage(scene.map, Format::Rgba16Ui);
    ground_[0] = uploadImage(scene.ground, Format::Rgba8);
    ground_[1] = uploadImage(reliefOfGround(scene), Format::Rg8);
    bricks_ = uploadTable(bricksOf(scene.volume), Format::Rgba32Ui);
}

void SceneTextures::uploadSprites() {
    const int layers = std::max(static_cast<int>(scene_.sprites.size()), 1);
    const auto arrayOf = [&](Format format) {
        return device::Texture({.format = format, .size = ivec2(kLargestSprite), .layers = layers},
                               {device::Filter::Nearest});
    };
    pictures_ = arrayOf(Format::Rgba8);
    reliefs_ = arrayOf(Format::Rg8);
    Bytes voxels;
    for (const Sprite& sprite : scene_.sprites) {
        const auto layer = static_cast<int>(firstVoxels_.size());
        const ivec3 size(sprite.picture.width, sprite.picture.height, 1);
        pictures_.write(sprite.picture.pixels.data(), size, 0, layer);
        reliefs_.write(sprite.relief.pixels.data(), size, 0, layer);
        firstVoxels_.push_back(static_cast<int>(voxels.size()));
        voxels.insert(voxels.end(), sprite.slices.begin(), sprite.slices.end());
    }
    slices_ = uploadTable(voxels, Format::R8Ui);
}

void SceneTextures::bind() const {
    pictures_.bind(0);
    reliefs_.bind(1);
    slices_.bind(2);
    bodies_.bind(3);
    map_.bind(4);
    bricks_.bind(5);
}

ivec4 SceneTextures::bodyOf(const Piece& piece) const {
    const Sprite& sprite = scene_.sprites[piece.sprite];
    const ivec3 corner = piece.corner(sprite);
    const ivec3 size = sprite.size();
    return {corner.x, corner.z, firstVoxels_[piece.sprite],
            size.x | size.y << 8 | size.z << 16 | (piece.mirrored ? 1 << 24 : 0)};
}

}  // namespace salt::stealth::view
