#include "baker/kinds/texture/seams.hpp"

#include <algorithm>
#include <cstdlib>

namespace salt::kinds::texture {
namespace {

using Texel = std::array<std::uint16_t, 4>;
using Sums = std::array<int, 4>;

/// Steps are summed along the line in runs, which cancels grain and leaves what the eye would see.
constexpr int kRunLength = 8;
constexpr double kClearlyGreater = 1.5;
constexpr double kFaintestVisibleStep = 65535.0 / 500;

void addStep(const Texel& from, const Texel& to, Sums& run) {
    for (std::size_t channel = 0; channel < run.size(); ++channel) {
        run[channel] += to[channel] - from[channel];
    }
}

void endRun(Sums& run, Sums& total) {
    for (std::size_t channel = 0; channel < run.size(); ++channel) {
        total[channel] += std::abs(run[channel]);
    }
    run = {};
}

bool endsRun(int index, int count) {
    return (index + 1) % kRunLength == 0 || index + 1 == count;
}

/// `steps` holds the step after each line, so its last is the one across the wrap.
std::array<bool, 4> standsOut(const std::vector<Sums>& steps, int lineLength) {
    std::array<bool, 4> seam{};
    for (std::size_t channel = 0; channel < seam.size(); ++channel) {
        int inside = 0;
        for (std::size_t line = 0; line + 1 < steps.size(); ++line) {
            inside = std::max(inside, steps[line][channel]);
        }
        seam[channel] =
            steps.back()[channel] > kClearlyGreater * inside + kFaintestVisibleStep * lineLength;
    }
    return seam;
}

}  // namespace

Seams findSeams(const Image<Texel>& image) {
    std::vector<Sums> afterColumn(image.width);
    std::vector<Sums> afterRow(image.height);
    std::vector<Sums> columnRuns(image.width);
    for (int y = 0; y < image.height; ++y) {
        const int below = (y + 1) % image.height;
        Sums rowRun{};
        for (int x = 0; x < image.width; ++x) {
            addStep(image.at(x, y), image.at(x + 1 < image.width ? x + 1 : 0, y), columnRuns[x]);
            addStep(image.at(x, y), image.at(x, below), rowRun);
            if (endsRun(y, image.height)) {
                endRun(columnRuns[x], afterColumn[x]);
            }
            if (endsRun(x, image.width)) {
                endRun(rowRun, afterRow[y]);
            }
        }
    }
    return {standsOut(afterColumn, image.height), standsOut(afterRow, image.width)};
}

}  // namespace salt::kinds::texture
