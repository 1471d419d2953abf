#include "baker/kinds/terrain/sheet.hpp"

#include <algorithm>

namespace salt::kinds::terrain {
namespace {

/// Its own cells, by which each sheet reaches past where play happens. So from there, no cell of a
/// coarser sheet looks wider than a degree.
constexpr float kMargin = 128;
/// Cells. So its sides, carried on across the next sheet, meet points of the one after that.
constexpr float kGrain = 4;
constexpr float kFadeCells = 32;

float clampedAt(const Field& field, int x, int y) {
    return field.at(std::clamp(x, 0, field.width - 1), std::clamp(y, 0, field.height - 1));
}

float cubic(const std::array<float, 4>& values, float share) {
    const auto [before, from, to, after] = values;
    const float third = 3 * (from - to) + (after - before);
    const float second = 2 * (before - from) + 3 * (to - from) + (to - after);
    return from + 0.5F * share * ((to - before) + share * (second + share * third));
}

/// A box along each row, whose result is turned over its diagonal.
Field boxedAndTurned(const Field& field, int radius) {
    Field turned(field.height, field.width);
    const auto width = static_cast<double>(2 * radius + 1);
    parallelFor(field.height, [&](std::size_t row) {
        const auto y = static_cast<int>(row);
        double sum = 0;
        for (int x = -radius; x < radius; ++x) {
            sum += clampedAt(field, x, y);
        }
        for (int x = 0; x < field.width; ++x) {
            sum += clampedAt(field, x + radius, y);
            turned.at(y, x) = static_cast<float>(sum / width);
            sum -= clampedAt(field, x - radius, y);
        }
    });
    return turned;
}

float latticeAt(ivec2 cell, std::uint32_t seed) {
    std::uint32_t bits = static_cast<std::uint32_t>(cell.x) * 0x9E3779B1U +
                         static_cast<std::uint32_t>(cell.y) * 0x85EBCA77U + seed;
    bits = (bits ^ (bits >> 15)) * 0x2C1B3C6DU;
    bits = (bits ^ (bits >> 12)) * 0x297A2D39U;
    return static_cast<float>(bits >> 8) * 0x1p-23F - 1;
}

}  // namespace

std::vector<Grid> layOutGrids(const Area& whole, const Area& play, float spacing) {
    const vec2 beyond = glm::max(play.min - whole.min, whole.max - play.max);
    int last = 0;
    while (kMargin * spacing * static_cast<float>(1 << last) < std::max(beyond.x, beyond.y)) {
        ++last;
    }
    // Rounding must not add a cell to a side that the spacing divides.
    const vec2 widest = (whole.max - whole.min) / (spacing * static_cast<float>(1 << last));
    const vec2 coarseCells = glm::max(glm::ceil(widest * (1 - 1e-6F)), 2.0F);
    std::vector<Grid> grids;
    for (int level = 0; level <= last; ++level) {
        Grid grid{whole.min, spacing, level};
        const vec2 cells = coarseCells * static_cast<float>(1 << (last - level));
        const vec2 low = kGrain * glm::floor((grid.pointAt(play.min) - kMargin) / kGrain);
        const vec2 high = kGrain * glm::ceil((grid.pointAt(play.max) + kMargin) / kGrain);
        grid.first = level == last ? vec2(0) : glm::max(low, 0.0F);
        grid.points = ivec2(level == last ? cells : glm::min(high, cells)) - grid.first + 1;
        grids.push_back(grid);
    }
    return grids;
}

float cubicAt(const Field& field, vec2 point) {
    point = glm::clamp(point, vec2(0), vec2(field.width - 1, field.height - 1));
    const ivec2 cell = point;
    const vec2 share = point - vec2(cell);
    std::array<float, 4> rows{};
    for (int row = 0; row < 4; ++row) {
        const auto at = [&](int x) { return clampedAt(field, cell.x + x, cell.y + row - 1); };
        rows[row] = cubic({at(-1), at(0), at(1), at(2)}, share.x);
    }
    return cubic(rows, share.y);
}

float linearAt(const Field& field, vec2 point) {
    point = glm::clamp(point, vec2(0), vec2(field.width - 1, field.height - 1));
    const ivec2 cell = point;
    const vec2 share = point - vec2(cell);
    const auto row = [&](int y) {
        return glm::mix(clampedAt(field, cell.x, y), clampedAt(field, cell.x + 1, y), share.x);
    };
    return glm::mix(row(cell.y), row(cell.y + 1), share.y);
}

Field blurred(Field field, int radius) {
    for (int pass = 0; pass < 4; ++pass) {
        field = boxedAndTurned(field, radius);
    }
    return field;
}

float heightAt(const std::vector<Sheet>& sheets, vec2 place) {
    const Sheet& sheet = *std::find_if(sheets.begin(), sheets.end() - 1, [&](const Sheet& each) {
        return each.area().distanceTo({place, place}) == 0;
    });
    return linearAt(sheet.heights, sheet.pointAt(place));
}

/// By Sobel's filter, which evens out the steps that a cliff makes across the grid.
vec3 normalAt(const Sheet& sheet, ivec2 point) {
    const ivec2 low = glm::max(point - 1, 0);
    const ivec2 high = glm::min(point + 1, sheet.points - 1);
    const Field& heights = sheet.heights;
    const auto alongX = [&](int z) { return heights.at(low.x, z) - heights.at(high.x, z); };
    const auto alongZ = [&](int x) { return heights.at(x, low.y) - heights.at(x, high.y); };
    const vec2 fall = vec2(alongX(low.y) + 2 * alongX(point.y) + alongX(high.y),
                           alongZ(low.x) + 2 * alongZ(point.x) + alongZ(high.x)) /
                      (vec2(high - low) * (4 * sheet.spacing()));
    return glm::normalize(vec3(fall.x, 1, fall.y));
}

void fadeInto(Field& field, const Grid& grid, const Field& coarse, const Grid& coarseGrid) {
    const ivec2 start = grid.first / 2 - coarseGrid.first;
    const ivec2 end = start + grid.points / 2;
    forEachPoint(grid.points, [&](ivec2 point) {
        float own = 1;
        for (int axis = 0; axis < 2; ++axis) {
            const auto within = [](int cells) {
                return glm::smoothstep(0.0F, kFadeCells, static_cast<float>(cells));
            };
            own *= start[axis] > 0 ? within(point[axis]) : 1;
            own *= end[axis] + 1 < coarseGrid.points[axis]
                       ? within(grid.points[axis] - 1 - point[axis])
                       : 1;
        }
        if (own < 1) {
            const float other = cubicAt(coarse, vec2(start) + vec2(point) / 2.0F);
            float& value = field.at(point.x, point.y);
            value = other + (value - other) * own;
        }
    });
}

float noiseAt(vec2 place, std::uint32_t seed) {
    const ivec2 cell = glm::floor(place);
    vec2 share = place - vec2(cell);
    share = share * share * (3.0F - 2.0F * share);
    const auto row = [&](int y) {
        return glm::mix(latticeAt({cell.x, y}, seed), latticeAt({cell.x + 1, y}, seed), share.x);
    };
    return glm::mix(row(cell.y), row(cell.y + 1), share.y);
}

float fbmAt(vec2 place, int octaves, std::uint32_t seed) {
    float sum = 0;
    float strength = 0.7F;
    place /= 2.0F;
    for (int octave = 0; octave < octaves; ++octave) {
        place = {1.6F * place.x - 1.2F * place.y + 0.37F, 1.2F * place.x + 1.6F * place.y + 0.61F};
        sum += strength * noiseAt(place, seed + octave * 0x632BE5ABU);
        strength *= 0.6F;
    }
    return sum;
}

}  // namespace salt::kinds::terrain
