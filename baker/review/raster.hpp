#pragma once

#include <algorithm>
#include <array>
#include <cmath>

#include "common/math/vectors.hpp"

namespace salt::review {

inline float edgeSide(vec2 from, vec2 to, vec2 point) {
    return (to.x - from.x) * (point.y - from.y) - (to.y - from.y) * (point.x - from.x);
}

/// The share of each corner in `point`, which may lie outside the triangle.
inline vec3 barycentric(const std::array<vec3, 3>& corners, vec2 point) {
    return vec3(edgeSide(corners[1], corners[2], point), edgeSide(corners[2], corners[0], point),
                edgeSide(corners[0], corners[1], point)) /
           edgeSide(corners[0], corners[1], corners[2]);
}

/// Calls visit(x, y, z) for each pixel whose centre the triangle covers, whichever way it winds.
template <typename Visit>
void rasterise(std::array<vec3, 3> corners, ivec2 size, const Visit& visit) {
    std::ranges::sort(corners, {}, [](vec3 corner) { return corner.y; });
    const auto firstCentre = [](float edge, int limit) {
        return static_cast<int>(
            std::clamp(std::ceil(edge - 0.5F), 0.0F, static_cast<float>(limit)));
    };
    const auto crossing = [&](int from, int to, float y) {
        const vec3 edge = corners[to] - corners[from];
        return corners[from] + edge * ((y - corners[from].y) / edge.y);
    };
    const int lastRow = firstCentre(corners[2].y, size.y);
    for (int row = firstCentre(corners[0].y, size.y); row < lastRow; ++row) {
        const float y = static_cast<float>(row) + 0.5F;
        vec3 left = crossing(0, 2, y);
        vec3 right = y < corners[1].y ? crossing(0, 1, y) : crossing(1, 2, y);
        if (right.x < left.x) {
            std::swap(left, right);
        }
        const float slope = (right.z - left.z) / (right.x - left.x);
        const int end = firstCentre(right.x, size.x);
        for (int x = firstCentre(left.x, size.x); x < end; ++x) {
            visit(x, row, left.z + slope * (static_cast<float>(x) + 0.5F - left.x));
        }
    }
}

}  // namespace salt::review
