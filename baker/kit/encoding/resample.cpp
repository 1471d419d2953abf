#include "baker/kit/encoding/resample.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "baker/base/parallel.hpp"

namespace salt::inline kit::encoding {
namespace {

constexpr int kBlockSide = 4;

struct Tap {
    int index = 0;
    float weight = 0;
};

double catmullRom(double distance) {
    return distance < 1 ? (1.5 * distance - 2.5) * distance * distance + 1
                        : ((2.5 - 0.5 * distance) * distance - 4) * distance + 2;
}

std::vector<Tap> tapsOf(int target, int from, int to, Edges edges) {
    const double step = static_cast<double>(from) / to;
    const double width = std::max(step, 1.0);
    const double centre = (target + 0.5) * step - 0.5;
    std::vector<Tap> taps;
    float total = 0;
    for (auto at = static_cast<int>(std::floor(centre - 2 * width)) + 1; at < centre + 2 * width;
         ++at) {
        const int index =
            edges == Edges::Wrap ? (at % from + from) % from : std::clamp(at, 0, from - 1);
        taps.push_back({index, static_cast<float>(catmullRom(std::abs(at - centre) / width))});
        total += taps.back().weight;
    }
    for (Tap& tap : taps) {
        tap.weight /= total;
    }
    return taps;
}

/// Resizes the rows and makes columns of them, so that doing it twice does both ways.
Image<vec4> resizedAndTurned(const Image<vec4>& image, int width, Edges edges) {
    std::vector<std::vector<Tap>> taps;
    for (int x = 0; x < width; ++x) {
        taps.push_back(tapsOf(x, image.width, width, edges));
    }
    Image<vec4> turned(image.height, width);
    parallelFor(image.height, [&](std::size_t index) {
        const vec4* row = &image.at(0, static_cast<int>(index));
        for (int x = 0; x < width; ++x) {
            vec4 sum(0);
            vec4 low = row[taps[x][0].index];
            vec4 high = low;
            for (const Tap& tap : taps[x]) {
                sum += row[tap.index] * tap.weight;
                low = glm::min(low, row[tap.index]);
                high = glm::max(high, row[tap.index]);
            }
            turned.at(static_cast<int>(index), x) = glm::clamp(sum, low, high);
        }
    });
    return turned;
}

int nearestPowerOfTwo(int count) {
    const auto below = static_cast<std::int64_t>(std::bit_floor(static_cast<unsigned>(count)));
    return static_cast<int>(std::int64_t{count} * count > 2 * below * below ? 2 * below : below);
}

}  // namespace

Image<vec4> resized(Image<vec4> image, ivec2 size, Edges edges) {
    if (size != ivec2(image.width, image.height)) {
        image = resizedAndTurned(image, size.x, edges);
        image = resizedAndTurned(image, size.y, edges);
    }
    return image;
}

ivec2 mapSizeFor(ivec2 size, int largestSide) {
    size = {nearestPowerOfTwo(size.x), nearestPowerOfTwo(size.y)};
    while (std::max(size.x, size.y) > largestSide) {
        size /= 2;
    }
    return glm::max(size, kBlockSide);
}

}  // namespace salt::inline kit::encoding
