#pragma once

#include <cstring>

#include "common/cache/texture/ktx2.hpp"
#include "common/core/error.hpp"
#include "common/image/image.hpp"
#include "common/math/vectors.hpp"

// Images stored in KTX2 texel for texel, with no mips.
namespace salt::inline cache::sprites {

template <typename Pixel>
Blob writeTexels(const Image<Pixel>& image, TextureFormat format) {
    const auto* start = reinterpret_cast<const std::uint8_t*>(image.pixels.data());
    Texture texture{.format = format, .width = image.width, .height = image.height};
    texture.levels.emplace_back(Bytes(start, start + image.pixels.size() * sizeof(Pixel)));
    return writeKtx2(texture);
}

template <typename Pixel>
Image<Pixel> readTexels(const Blob& contents, const std::string& path, TextureFormat format) {
    const Texture texture = readKtx2(contents, path);
    if (texture.format != format || texture.levels[0].size() != texture.imageBytes(0)) {
        fail("{}: not a single image of the format that this file must have", path);
    }
    Image<Pixel> image(texture.width, texture.height);
    std::memcpy(static_cast<void*>(image.pixels.data()), texture.levels[0].data(),
                image.pixels.size() * sizeof(Pixel));
    return image;
}

template <typename Pixel>
ivec2 sizeOf(const Image<Pixel>& image) {
    return {image.width, image.height};
}

template <typename Pixel>
bool holds(const Image<Pixel>& image, ivec2 at) {
    return at.x >= 0 && at.y >= 0 && at.x < image.width && at.y < image.height;
}

constexpr Rgba8 opaque(std::uint32_t hex) {
    return {static_cast<std::uint8_t>(hex >> 16), static_cast<std::uint8_t>(hex >> 8),
            static_cast<std::uint8_t>(hex), 255};
}

}  // namespace salt::inline cache::sprites
