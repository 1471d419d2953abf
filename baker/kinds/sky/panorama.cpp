#include "baker/kinds/sky/panorama.hpp"

#include <algorithm>

#include "baker/kinds/sky/environment.hpp"
#include "baker/kit/encoding/resample.hpp"
#include "common/math/exact.hpp"
#include "common/math/transform.hpp"

namespace salt::kinds::sky {
namespace {

/// The glare that counts as the sun's own light: within this angle, and over this many times the
/// sky's median.
constexpr float kSunsReach = radians(6);
constexpr float kSunsContrast = 8;
constexpr float kLightningShare = 0.15F;  // what shows through, as in a clear patch of the storm

float brightnessOf(vec4 texel) {
    return std::max({texel.r, texel.g, texel.b});
}

}  // namespace

Panorama::Panorama(Image<vec4> radiance, float yaw) : radiance_(std::move(radiance)), yaw_(yaw) {}

vec3 Panorama::directionOf(int x, int y) const {
    const vec2 at = (vec2(x, y) + 0.5F) / vec2(radiance_.width, radiance_.height);
    return lookDirection(yaw_ + (0.5F - at.x) * kTau, (0.5F - at.y) * kPi);
}

Image<vec4> Panorama::upperHalf(int width) const {
    const int across = std::min(width, radiance_.width);
    const Image<vec4> source = encoding::resized(
        radiance_, {across, std::min(across, radiance_.height)}, encoding::Edges::Clamp);
    Image<vec4> half(width, width / 4);
    for (int y = 0; y < half.height; ++y) {
        const float down = (static_cast<float>(y) + 0.5F) / static_cast<float>(2 * half.height);
        const float height = exact::asin(environmentDirection({0, down}).y) / kPi;
        for (int x = 0; x < width; ++x) {
            const float turn = (static_cast<float>(x) + 0.5F) / static_cast<float>(width);
            // The ground below the horizon must not tint the sky above it.
            const vec2 at((1 - turn + yaw_ / kTau) * static_cast<float>(source.width) - 0.5F,
                          std::clamp((0.5F - height) * static_cast<float>(source.height) - 0.5F,
                                     0.0F, static_cast<float>(std::max(source.height / 2 - 1, 0))));
            const ivec2 corner(glm::floor(at));
            const vec2 share = at - vec2(corner);
            const auto row = [&](int index) {
                return glm::mix(source.wrapped(corner.x, index),
                                source.wrapped(corner.x + 1, index), share.x);
            };
            half.at(x, y) =
                vec4(vec3(glm::mix(row(corner.y), row(corner.y + 1), share.y)), kLightningShare);
        }
    }
    return half;
}

Panorama::Sun Panorama::takeSun() {
    const int rows = (radiance_.height + 1) / 2;
    std::vector<float> levels;
    for (const vec4& texel :
         std::span(radiance_.pixels).first(std::size_t(rows) * radiance_.width)) {
        levels.push_back(brightnessOf(texel));
    }
    const auto brightest = static_cast<int>(std::ranges::max_element(levels) - levels.begin());
    const vec3 centre = directionOf(brightest % radiance_.width, brightest / radiance_.width);
    const auto middle = levels.begin() + std::ssize(levels) / 2;
    std::ranges::nth_element(levels, middle);
    const float ceiling = kSunsContrast * *middle;

    const float nearest = exact::cos(kSunsReach);
    const int reach = static_cast<int>(kSunsReach / kPi * static_cast<float>(radiance_.height)) + 1;
    const float texelAngles = kTau * kPi / static_cast<float>(radiance_.pixels.size());
    glm::dvec3 irradiance(0);
    glm::dvec3 toward = glm::dvec3(centre) * 1e-9;
    for (int y = std::max(brightest / radiance_.width - reach, 0);
         y < std::min(brightest / radiance_.width + reach + 1, radiance_.height); ++y) {
        for (int x = 0; x < radiance_.width; ++x) {
            vec4& texel = radiance_.at(x, y);
            if (brightnessOf(texel) <= ceiling) {
                continue;
            }
            if (const vec3 direction = directionOf(x, y); glm::dot(direction, centre) >= nearest) {
                const float solidAngle = texelAngles * glm::length(vec2(direction.x, direction.z));
                const vec4 excess = texel * (1 - ceiling / brightnessOf(texel));
                irradiance += vec3(excess) * solidAngle;
                toward += direction * (brightnessOf(excess) * solidAngle);
                texel -= excess;
            }
        }
    }
    return {glm::normalize(toward), irradiance};
}

}  // namespace salt::kinds::sky
