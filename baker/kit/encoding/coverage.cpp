#include "baker/kit/encoding/coverage.hpp"

#include <algorithm>

#include "baker/kit/encoding/resample.hpp"

namespace salt::inline kit::encoding {
namespace {

/// Below this, dividing by alpha gives noise.
constexpr float kClear = 1.0F / 512;
/// Keeps a texel on its side of the cutoff through rounding to a byte.
constexpr float kMargin = 1.0F / 128;

Image<vec4> weighted(Image<vec4> image) {
    for (vec4& texel : image.pixels) {
        texel = vec4(vec3(texel) * texel.a, texel.a);
    }
    return image;
}

bool isClear(vec4 texel) {
    return texel.a < kClear;
}

/// Undoes weighted(). Clear texels take their colour from a mip in which something shows.
Image<vec4> unweighted(Image<vec4> image, Edges edges) {
    Image<vec4> coarse(1, 1, vec4(0));
    if (image.pixels.size() > 1 && std::ranges::any_of(image.pixels, isClear)) {
        Image<vec4> solid = image;
        for (vec4& texel : solid.pixels) {
            texel = isClear(texel) ? vec4(0) : texel / texel.a;
        }
        coarse = unweighted(halve(solid, edges), edges);
    }
    for (int y = 0; y < image.height; ++y) {
        for (int x = 0; x < image.width; ++x) {
            vec4& texel = image.at(x, y);
            const vec3 around =
                coarse.at(std::min(x / 2, coarse.width - 1), std::min(y / 2, coarse.height - 1));
            texel = vec4(isClear(texel) ? around : vec3(texel) / texel.a, texel.a);
        }
    }
    return image;
}

double shareAbove(const Image<vec4>& image, float cutoff) {
    const auto count = std::ranges::count_if(image.pixels, [=](vec4 at) { return at.a >= cutoff; });
    return static_cast<double>(count) / static_cast<double>(image.pixels.size());
}

/// Scales alpha so that the most opaque `share` of the texels pass. Where a regular pattern has
/// blurred into equal values, a hash of their place chooses among them.
void keepCoverage(Image<vec4>& mip, double share, float cutoff) {
    std::vector<std::pair<float, std::uint32_t>> ranks;
    for (std::uint32_t index = 0; index < mip.pixels.size(); ++index) {
        ranks.emplace_back(mip.pixels[index].a, index * 0x9E3779B1U);
    }
    const auto passing =
        static_cast<std::size_t>(std::round(share * static_cast<double>(ranks.size())));
    if (passing == 0) {
        return;
    }
    auto sorted = ranks;
    std::ranges::nth_element(sorted, sorted.end() - static_cast<std::ptrdiff_t>(passing));
    const auto last = sorted[sorted.size() - passing];
    for (std::size_t index = 0; index < ranks.size(); ++index) {
        const float scaled = ranks[index].first * cutoff / std::max(last.first, kClear);
        mip.pixels[index].a = ranks[index] >= last ? std::max(scaled, cutoff + kMargin)
                                                   : std::min(scaled, cutoff - kMargin);
    }
}

}  // namespace

Image<vec4> withoutHiddenColour(Image<vec4> image, Edges edges) {
    return unweighted(weighted(std::move(image)), edges);
}

Image<vec4> resizedByCoverage(Image<vec4> image, ivec2 size, Edges edges) {
    return unweighted(resized(weighted(std::move(image)), size, edges), edges);
}

Texture encodeCoverage(Image<vec4> linear, TextureFormat format, Edges edges,
                       std::optional<float> cutoff) {
    Texture texture{.format = format, .width = linear.width, .height = linear.height};
    const double share = cutoff ? shareAbove(linear, *cutoff) : 1;
    Image<vec4> level = weighted(std::move(linear));
    while (true) {
        Image<vec4> shown = unweighted(level, edges);
        if (share < 1 && !texture.levels.empty()) {
            keepCoverage(shown, share, *cutoff);
        }
        texture.levels.push_back(encodeLevel(shown, format));
        if (level.pixels.size() == 1) {
            return texture;
        }
        level = halve(level, edges);
    }
}

}  // namespace salt::inline kit::encoding
