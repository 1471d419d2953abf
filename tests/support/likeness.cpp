#include "tests/support/likeness.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "common/core/error.hpp"
#include "common/image/colour.hpp"

namespace salt::test {
namespace {

constexpr int kPatchSide = 8;

/// With sRGB's white.
vec3 toLab(vec3 linear) {
    const auto curve = [&](vec3 weights) {
        const float share = glm::dot(linear, weights) / (weights.x + weights.y + weights.z);
        return share > 0.008856F ? std::cbrt(share) : 7.787F * share + 16.0F / 116;
    };
    const float x = curve({0.4124F, 0.3576F, 0.1805F});
    const float y = curve({0.2126F, 0.7152F, 0.0722F});
    const float z = curve({0.0193F, 0.1192F, 0.9505F});
    return {116 * y - 16, 500 * (x - y), 200 * (y - z)};
}

Image<vec3> asSeen(const Image<Rgba8>& picture) {
    std::array<float, 256> linear{};
    for (std::size_t byte = 0; byte < linear.size(); ++byte) {
        linear[byte] = srgbToLinear(static_cast<float>(byte) / 255);
    }
    Image<vec3> seen(picture.width, picture.height);
    for (int y = 0; y < picture.height; ++y) {
        for (int x = 0; x < picture.width; ++x) {
            vec3 sum(0);
            for (int tap = 0; tap < 9; ++tap) {
                const ivec2 step(tap % 3 - 1, tap / 3 - 1);
                const Rgba8 pixel = picture.at(std::clamp(x + step.x, 0, picture.width - 1),
                                               std::clamp(y + step.y, 0, picture.height - 1));
                const auto weight = static_cast<float>(4 >> (std::abs(step.x) + std::abs(step.y)));
                sum += vec3(linear[pixel[0]], linear[pixel[1]], linear[pixel[2]]) * weight;
            }
            seen.at(x, y) = toLab(sum / 16.0F);
        }
    }
    return seen;
}

}  // namespace

Difference perceivedDifference(const Image<Rgba8>& first, const Image<Rgba8>& second) {
    if (first.width != second.width || first.height != second.height) {
        fail("the pictures differ in size");
    }
    const Image<vec3> one = asSeen(first);
    const Image<vec3> other = asSeen(second);
    Difference difference;
    for (int top = 0; top < one.height; top += kPatchSide) {
        for (int left = 0; left < one.width; left += kPatchSide) {
            float sum = 0;
            for (int y = top; y < std::min(top + kPatchSide, one.height); ++y) {
                for (int x = left; x < std::min(left + kPatchSide, one.width); ++x) {
                    sum += glm::distance(one.at(x, y), other.at(x, y));
                }
            }
            difference.overall += sum / static_cast<float>(one.pixels.size());
            difference.worstPatch =
                std::max(difference.worstPatch, sum / (kPatchSide * kPatchSide));
        }
    }
    return difference;
}

}  // namespace salt::test
