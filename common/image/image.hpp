#pragma once

#include <array>
#include <cstdint>
#include <vector>

namespace salt::inline image {

/// Rows run from the top down, as in PNG, KTX2 and glTF's texture coordinates.
template <typename Pixel>
struct Image {
    int width = 0;
    int height = 0;
    std::vector<Pixel> pixels;

    Image() = default;
    Image(int across, int down, Pixel fill = {})
        : width(across), height(down), pixels(static_cast<std::size_t>(across) * down, fill) {}

    Pixel& at(int x, int y) { return pixels[static_cast<std::size_t>(y) * width + x]; }
    const Pixel& at(int x, int y) const { return pixels[static_cast<std::size_t>(y) * width + x]; }
    /// As if the image tiled the plane.
    const Pixel& wrapped(int x, int y) const {
        return at((x % width + width) % width, (y % height + height) % height);
    }
};

using Rgba8 = std::array<std::uint8_t, 4>;

}  // namespace salt::inline image
