#include "runtime/stealth/view/scene_textures.hpp"

#include <epoxy/gl.h>

#include <algorithm>

#include "common/cache/sprites/texels.hpp"

namespace salt::stealth::view {
namespace {

using namespace sprites;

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

gl::Texture unfiltered(GLenum target) {
    gl::Texture texture = gl::createTexture(target);
    glTextureParameteri(texture, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTextureParameteri(texture, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    return texture;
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
gl::Texture uploadImage(const Image<Pixel>& image, GLenum format, GLenum channels, GLenum type) {
    gl::Texture texture = unfiltered(GL_TEXTURE_2D);
    glTextureStorage2D(texture, 1, format, image.width, image.height);
    glTextureSubImage2D(texture, 0, 0, 0, image.width, image.height, channels, type,
                        image.pixels.data());
    return texture;
}

template <typename Texel>
gl::Texture uploadList(const gl::Buffer& buffer, std::vector<Texel> texels, GLenum format) {
    texels.emplace_back();  // a buffer cannot be empty
    GLint most = 0;
    glGetIntegerv(GL_MAX_TEXTURE_BUFFER_SIZE, &most);
    if (std::ssize(texels) > most) {
        fail("the scene needs a buffer of {} texels, and the driver holds {}", texels.size(), most);
    }
    glNamedBufferStorage(buffer, static_cast<GLsizeiptr>(texels.size() * sizeof(Texel)),
                         texels.data(), 0);
    gl::Texture texture = gl::createTexture(GL_TEXTURE_BUFFER);
    glTextureBuffer(texture, format, buffer);
    return texture;
}

}  // namespace

SceneTextures::SceneTextures(const Scene& scene) : scene_(scene) {
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    uploadSprites();
    std::vector<ivec4> bodies;
    bodies.reserve(scene.pieces.size());
    for (const Piece& piece : scene.pieces) {
        bodies.push_back(bodyOf(piece));
    }
    bodies_ = uploadList(bodyBuffer_, std::move(bodies), GL_RGBA32I);
    map_ = uploadImage(scene.map, GL_RGBA16UI, GL_RGBA_INTEGER, GL_UNSIGNED_SHORT);
    ground_[0] = uploadImage(scene.ground, GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE);
    ground_[1] = uploadImage(reliefOfGround(scene), GL_RG8, GL_RG, GL_UNSIGNED_BYTE);
    bricks_ = uploadList(brickBuffer_, bricksOf(scene.volume), GL_RGBA32UI);
}

void SceneTextures::uploadSprites() {
    const int layers = std::max(static_cast<int>(scene_.sprites.size()), 1);
    pictures_ = unfiltered(GL_TEXTURE_2D_ARRAY);
    reliefs_ = unfiltered(GL_TEXTURE_2D_ARRAY);
    glTextureStorage3D(pictures_, 1, GL_RGBA8, kLargestSprite, kLargestSprite, layers);
    glTextureStorage3D(reliefs_, 1, GL_RG8, kLargestSprite, kLargestSprite, layers);
    Bytes voxels;
    for (const Sprite& sprite : scene_.sprites) {
        const auto layer = static_cast<int>(firstVoxels_.size());
        const ivec3 size = sprite.size();
        glTextureSubImage3D(pictures_, 0, 0, 0, layer, size.x, size.y, 1, GL_RGBA, GL_UNSIGNED_BYTE,
                            sprite.picture.pixels.data());
        glTextureSubImage3D(reliefs_, 0, 0, 0, layer, size.x, size.y, 1, GL_RG, GL_UNSIGNED_BYTE,
                            sprite.relief.pixels.data());
        firstVoxels_.push_back(static_cast<int>(voxels.size()));
        voxels.insert(voxels.end(), sprite.slices.begin(), sprite.slices.end());
    }
    slices_ = uploadList(sliceBuffer_, std::move(voxels), GL_R8UI);
}

void SceneTextures::bind() const {
    const std::array<GLuint, 6> textures = {pictures_, reliefs_, slices_, bodies_, map_, bricks_};
    glBindTextures(kFirstSceneUnit, textures.size(), textures.data());
}

ivec4 SceneTextures::bodyOf(const Piece& piece) const {
    const Sprite& sprite = scene_.sprites[piece.sprite];
    const ivec3 corner = piece.corner(sprite);
    const ivec3 size = sprite.size();
    return {corner.x, corner.z, firstVoxels_[piece.sprite],
            size.x | size.y << 8 | size.z << 16 | (piece.mirrored ? 1 << 24 : 0)};
}

}  // namespace salt::stealth::view
