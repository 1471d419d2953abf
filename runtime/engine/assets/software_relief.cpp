#include "runtime/engine/assets/software_relief.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

#include "common/cache/texture/decode.hpp"
#include "runtime/engine/assets/blocks.hpp"

namespace salt::inline engine::assets {
namespace {

/// A texel of 4 mm is about two pixels at arm's length, and sharper maps would take much memory.
constexpr int kSmallTileSide = 256;
constexpr float kSmallTile = 1;  // metres

/// The upper two bytes of a texel, from an ORM texel's lower three.
std::uint32_t finishOf(std::uint32_t orm) {
    const std::uint32_t shade = 255 - (orm & 0xFF);
    const std::uint32_t metal = orm >> 16 & 0xFF;
    constexpr std::uint32_t kWhole = 255 * 255;
    const std::uint32_t both =
        (127 * kWhole + 128 * 255 * metal - 127 * (255 - metal) * shade + kWhole / 2) / kWhole;
    return (orm & 0xFF00) << 8 | both << 24;
}

void packBlocks(const std::uint8_t* ormBlock, const std::uint8_t* normalBlock, std::uint8_t* corner,
                std::size_t rowBytes) {
    std::uint64_t orm = 0;
    std::array<std::uint64_t, 2> normal{};
    std::memcpy(&orm, ormBlock, sizeof orm);
    std::memcpy(normal.data(), normalBlock, sizeof normal);
    std::array finishes = fourColoursOf(orm);
    if ((orm & 0xFFFF) <= (orm >> 16 & 0xFFFF)) {
        // BC1's other mode: the mean of the two, and black.
        finishes[2] = (finishes[0] | finishes[1]) - ((finishes[0] ^ finishes[1]) >> 1 & 0x7F7F7F);
        finishes[3] = 0;
    }
    std::ranges::transform(finishes, finishes.begin(), finishOf);
    const std::array across = eightValuesOf(normal[0], 0);
    const std::array up = eightValuesOf(normal[1], 8);
#pragma GCC unroll 16
    for (std::size_t texel = 0; texel < 16; ++texel) {
        const std::uint32_t word = finishes[orm >> (32 + 2 * texel) & 3] |
                                   across[normal[0] >> (16 + 3 * texel) & 7] |
                                   up[normal[1] >> (16 + 3 * texel) & 7];
        std::memcpy(corner + texel / 4 * rowBytes + texel % 4 * sizeof word, &word, sizeof word);
    }
}

/// The smallest that was read and is at least this wide, or else the largest that was read.
int levelFor(const Texture& map, int width) {
    int level = static_cast<int>(map.levels.size()) - 1;
    while (level > 0 && map.widthAt(level) < width && !map.levels[level - 1].empty()) {
        --level;
    }
    return level;
}

}  // namespace

LayerShape softwareReliefShape(const LayerShape& orm, const LayerShape& normal, float tileSize) {
    LayerShape shape{TextureFormat::Rgba8Linear, std::max(orm.width, normal.width),
                     std::max(orm.height, normal.height)};
    while (std::max(shape.width, shape.height) > (tileSize > kSmallTile ? 2 : 1) * kSmallTileSide) {
        shape.width = std::max(shape.width / 2, 1);
        shape.height = std::max(shape.height / 2, 1);
    }
    shape.levels = fullLevelCount(std::max(shape.width, shape.height));
    return shape;
}

ByteView softwareRelief(const Texture& orm, const Texture& normal, int width, int height,
                        Bytes& scratch) {
    const std::size_t rowBytes = 4 * static_cast<std::size_t>(width);
    scratch.resize(std::max(scratch.size(), rowBytes * height));
    const int ormLevel = levelFor(orm, width);
    const int normalLevel = levelFor(normal, width);
    const auto isPlain = [&](const Texture& map, int level, TextureFormat format) {
        return map.format == format && map.widthAt(level) == width &&
               map.heightAt(level) == height && width % 4 == 0 && height % 4 == 0;
    };
    if (isPlain(orm, ormLevel, TextureFormat::Bc1) &&
        isPlain(normal, normalLevel, TextureFormat::Bc5)) {
        std::size_t block = 0;
        for (std::size_t row = 0; row < rowBytes * height; row += 4 * rowBytes) {
            for (std::size_t column = 0; column < rowBytes; column += 16, ++block) {
                packBlocks(orm.levels[ormLevel].data() + 8 * block,
                           normal.levels[normalLevel].data() + 16 * block, &scratch[row + column],
                           rowBytes);
            }
        }
        return {scratch.data(), rowBytes * height};
    }
    const std::array images = {decodeLevel(orm, ormLevel), decodeLevel(normal, normalLevel)};
    std::uint8_t* out = scratch.data();
    for (int y = 0; y < height; ++y) {
        for (int x = 0; x < width; ++x, out += 4) {
            const auto texelOf = [&](const Image<Rgba8>& image) {
                return std::bit_cast<std::uint32_t>(
                    image.at(x * image.width / width, y * image.height / height));
            };
            const std::uint32_t word = finishOf(texelOf(images[0])) | (texelOf(images[1]) & 0xFFFF);
            std::memcpy(out, &word, sizeof word);
        }
    }
    return {scratch.data(), rowBytes * height};
}

}  // namespace salt::inline engine::assets
