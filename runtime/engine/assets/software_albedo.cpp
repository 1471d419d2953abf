#include "runtime/engine/assets/software_albedo.hpp"

#include <array>
#include <cstring>

#include "common/cache/texture/decode.hpp"
#include "common/image/colour.hpp"
#include "runtime/engine/assets/blocks.hpp"

namespace salt::inline engine::assets {
namespace {

void unpackBc3(const std::uint8_t* block, std::uint8_t* corner, std::size_t rowBytes) {
    std::array<std::uint64_t, 2> halves{};
    std::memcpy(halves.data(), block, sizeof halves);
    const std::array colours = fourColoursOf(halves[1]);
    const std::array alphas = eightValuesOf(halves[0], 24);
#pragma GCC unroll 16
    for (std::size_t texel = 0; texel < 16; ++texel) {
        const std::uint32_t word =
            colours[halves[1] >> (32 + 2 * texel) & 3] | alphas[halves[0] >> (16 + 3 * texel) & 7];
        std::memcpy(corner + texel / 4 * rowBytes + texel % 4 * sizeof word, &word, sizeof word);
    }
}

}  // namespace

TextureFormat softwareAlbedoFormat(TextureFormat format, bool unpacks) {
    return format == TextureFormat::Bc3Srgb && !unpacks ? TextureFormat::Bc3
                                                        : TextureFormat::Rgba8Linear;
}

ByteView softwareAlbedo(ByteView image, TextureFormat format, int width, int height, bool unpacks,
                        Bytes& scratch) {
    if (format == TextureFormat::Rgba8Srgb || (format == TextureFormat::Bc3Srgb && !unpacks)) {
        return image;
    }
    const std::size_t rowBytes = 4 * static_cast<std::size_t>(width);
    scratch.resize(std::max(scratch.size(), rowBytes * height));
    if (format == TextureFormat::Bc3Srgb && width % 4 == 0 && height % 4 == 0) {
        const std::uint8_t* block = image.data();
        for (std::size_t row = 0; row < rowBytes * height; row += 4 * rowBytes) {
            for (std::size_t column = 0; column < rowBytes; column += 16, block += 16) {
                unpackBc3(block, &scratch[row + column], rowBytes);
            }
        }
        return {scratch.data(), rowBytes * height};
    }
    Texture texture{.format = format, .width = width, .height = height};
    texture.levels.emplace_back(Bytes(image.begin(), image.end()));
    const bool encoded = formatInfo(format).srgb;
    std::uint8_t* out = scratch.data();
    for (const Rgba8& texel : decodeLevel(texture).pixels) {
        for (std::size_t channel = 0; channel < texel.size(); ++channel) {
            const float value = static_cast<float>(texel[channel]) / 255;
            *out++ = encoded || channel == 3 ? texel[channel] : toByte(linearToSrgb(value));
        }
    }
    return {scratch.data(), rowBytes * height};
}

}  // namespace salt::inline engine::assets
