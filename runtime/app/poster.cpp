#include "runtime/app/poster.hpp"

#include <algorithm>
#include <cmath>

#include "common/cache/texture/ktx2.hpp"
#include "common/core/error.hpp"

namespace salt::app {
namespace {

/// Dusk over dark ground.
Image<vec3> plain() {
    Image<vec3> image(1, 4);
    image.pixels = {{22, 29, 39}, {38, 46, 56}, {27, 32, 38}, {12, 15, 19}};
    return image;
}

Image<vec3> read(const Cache& cache, const std::string& path) {
    const Texture texture = readKtx2(cache.read(path), cache.shownPath(path));
    if (texture.format != TextureFormat::Rgba8Srgb) {
        fail("{}: a poster must be 8-bit sRGB", cache.shownPath(path));
    }
    Image<vec3> image(texture.width, texture.height);
    for (const std::uint8_t* texel = texture.levels[0].data(); vec3& pixel : image.pixels) {
        pixel = {texel[0], texel[1], texel[2]};
        texel += 4;
    }
    return image;
}

/// The four texels of a cubic B-spline, which leaves no trace of the grid.
struct Taps {
    Taps(float place, int count) {
        const float first = std::floor(place - 0.5F);
        const float t = place - 0.5F - first;
        const float s = 1 - t;
        weights =
            vec4(s * s * s, 4 - t * t * (6 - 3 * t), 4 - s * s * (6 - 3 * s), t * t * t) / 6.0F;
        at = glm::clamp(static_cast<int>(first) + glm::ivec4(-1, 0, 1, 2), 0, count - 1);
    }

    glm::ivec4 at;
    vec4 weights;
};

}  // namespace

Poster::Poster(const Cache& cache, const game::Game& game) : game_(game) {
    const std::string path = game.poster(ivec2(1)).path;
    small_ = cache.has(path) ? read(cache, path) : plain();
}

const Image<Rgba8>& Poster::filling(ivec2 size) {
    if (size == ivec2(enlarged_.width, enlarged_.height)) {
        return enlarged_;
    }
    const game::PosterCut cut = game_.poster(size);
    const vec2 whole(small_.width, small_.height);
    const float step = cut.height * whole.y / static_cast<float>(size.y);
    const vec2 first = whole / 2.0F + cut.offset * whole.y + vec2(1 - size) * (step / 2);
    Image<vec4> widened(size.x, small_.height);
    for (int x = 0; x < size.x; ++x) {
        const Taps taps(first.x + static_cast<float>(x) * step, small_.width);
        for (int y = 0; y < small_.height; ++y) {
            for (int tap = 0; tap < 4; ++tap) {
                widened.at(x, y) += vec4(small_.at(taps.at[tap], y), 255) * taps.weights[tap];
            }
        }
    }
    enlarged_ = Image<Rgba8>(size.x, size.y);
    std::uint32_t noise = 1;
    for (int y = 0; y < size.y; ++y) {
        const Taps taps(first.y + static_cast<float>(y) * step, small_.height);
        for (int x = 0; x < size.x; ++x) {
            // Dithered, or so smooth a picture would show its steps.
            noise = noise * 1'664'525 + 1'013'904'223;
            vec4 sum(static_cast<float>(noise >> 24) / 256);
            for (int tap = 0; tap < 4; ++tap) {
                sum += widened.at(x, taps.at[tap]) * taps.weights[tap];
            }
            const glm::u8vec4 bytes = sum;
            enlarged_.at(x, y) = {bytes.r, bytes.g, bytes.b, 255};
        }
    }
    return enlarged_;
}

}  // namespace salt::app
