#include "baker/kinds/ground/ground_maps.hpp"

#include "baker/base/parallel.hpp"
#include "baker/kit/canvas/canvas.hpp"

namespace salt::kinds::ground {
namespace {

using canvas::ease;

constexpr float kCrackWidth = 0.011F;  // metres
constexpr float kSealantWidth = 0.055F;

template <typename Pixel, typename Shade>
Image<Pixel> shaded(int size, const Shade& shade) {
    Image<Pixel> image(size, size);
    parallelFor(size, [&](std::size_t row) {
        for (ivec2 at(0, row); at.x < size; ++at.x) {
            image.at(at.x, at.y) = shade(at);
        }
    });
    return image;
}

/// Tiling noise with `cells` features across.
Image<float> field(int size, int cells, int octaves, std::uint32_t seed, float gain = 0.5F) {
    return shaded<float>(size, [&](ivec2 at) {
        const vec2 point = (vec2(at) + 0.5F) * static_cast<float>(cells) / static_cast<float>(size);
        return canvas::fbm(point, octaves, seed, gain, cells);
    });
}

/// Per metre.
vec2 slopeOf(const Image<float>& heights, ivec2 at) {
    return vec2(heights.wrapped(at.x + 1, at.y) - heights.wrapped(at.x - 1, at.y),
                heights.wrapped(at.x, at.y + 1) - heights.wrapped(at.x, at.y - 1)) *
           (static_cast<float>(heights.width) / (2 * kDetailTile));
}

/// The share of a texel that a line along the ridge of 1 - |2 noise - 1| covers. Dividing by the
/// slope keeps the line's width even.
float ridge(const Image<float>& noise, ivec2 at, float width) {
    const float pitch = kDetailTile / static_cast<float>(noise.width);
    const float away =
        std::abs(noise.at(at.x, at.y) - 0.5F) / (glm::length(slopeOf(noise, at)) + 0.05F);
    return glm::clamp((width + pitch) / 2 - away, 0.0F, std::min(width, pitch)) / pitch;
}

}  // namespace

DetailMaps drawDetail(const Value& params, std::uint32_t seed) {
    const int size = params["detail_size"].integer();
    const float sound = glm::mix(0.75F, 0.2F, params["cracks"].number());
    const float whole = std::min(4 * params["cracks"].number(), 1.0F);  // 0 leaves none at all
    const float evenness = 1 - params["mottling"].number();
    const Image<float> grain = field(size, size / 8, 3, seed, 0.9F);
    const Image<float> blotches = field(size, 5, 6, seed + 10, 0.62F);
    const Image<float> fatigue = field(size, 3, 2, seed + 20);
    const Image<float> splits = field(size, 3, 6, seed + 30, 0.48F);
    const Image<float> crazing = field(size, 22, 3, seed + 40);
    const Image<float> repairs = field(size, 2, 5, seed + 50, 0.42F);
    const Image<float> dimples = field(size, 26, 2, seed + 60);
    const auto marks = [&](ivec2 at) {
        const float tired = fatigue.at(at.x, at.y) - sound;
        const float split = ridge(splits, at, kCrackWidth * 1.4F * ease(-0.12F, 0.08F, tired));
        const float crazed = ridge(crazing, at, kCrackWidth * 0.7F * ease(0.06F, 0.16F, tired));
        const float sealant = ridge(repairs, at,
                                    kSealantWidth * (0.5F + dimples.at(at.x, at.y)) *
                                        ease(-0.24F, -0.2F, tired) * ease(-0.1F, -0.13F, tired));
        const float blotch = ease(0.1F, 0.9F, blotches.at(at.x, at.y));
        return vec4(grain.at(at.x, at.y), glm::mix(blotch, 0.5F, evenness),
                    std::max(split, crazed) * (1 - sealant) * whole, sealant * whole);
    };
    const auto slopes = [&](ivec2 at) {
        const vec4 slope(0.3F * slopeOf(dimples, at),
                         16 / static_cast<float>(size) * slopeOf(grain, at));
        return (128.0F + 127.0F * glm::clamp(slope, -1.0F, 1.0F)) / 255.0F;
    };
    return {shaded<vec4>(size, marks), shaded<vec4>(size, slopes)};
}

}  // namespace salt::kinds::ground
