#include "baker/review/diff/surface_index.hpp"

#include "baker/kit/geometry/contact.hpp"

#include <algorithm>
#include <bit>

namespace salt::review::diff {
namespace {

constexpr std::size_t kLeafSize = 4;

float distanceToBox(vec3 point, const Bounds& box) {
    return glm::distance(point, glm::clamp(point, box.min, box.max));
}

}  // namespace

SurfaceIndex::SurfaceIndex(std::vector<Triangle> triangles)
    : triangles_(std::move(triangles)),
      boxes_(2 * std::bit_ceil(triangles_.size() / kLeafSize + 1)) {
    build(1, 0, triangles_.size());
}

void SurfaceIndex::build(std::size_t node, std::size_t first, std::size_t end) {
    Bounds centres;
    for (std::size_t index = first; index < end; ++index) {
        const Triangle& triangle = triangles_[index];
        centres.add(triangle[0] + triangle[1] + triangle[2]);
        for (const vec3 corner : triangle) {
            boxes_[node].add(corner);
        }
    }
    if (end - first <= kLeafSize) {
        return;
    }
    const vec3 size = centres.size();
    const int axis = size.x > std::max(size.y, size.z) ? 0 : size.y > size.z ? 1 : 2;
    const std::size_t middle = (first + end) / 2;
    std::ranges::nth_element(
        &triangles_[first], &triangles_[middle], triangles_.data() + end, {},
        [&](const Triangle& each) { return each[0][axis] + each[1][axis] + each[2][axis]; });
    build(2 * node, first, middle);
    build(2 * node + 1, middle, end);
}

void SurfaceIndex::search(std::size_t node, std::size_t first, std::size_t end, vec3 point,
                          float& nearest) const {
    if (end - first <= kLeafSize) {
        for (std::size_t index = first; index < end; ++index) {
            nearest = std::min(nearest, geometry::distanceToTriangle(point, triangles_[index]));
        }
        return;
    }
    const std::array limits = {first, (first + end) / 2, end};
    const std::array away = {distanceToBox(point, boxes_[2 * node]),
                             distanceToBox(point, boxes_[2 * node + 1])};
    const int nearer = away[0] <= away[1] ? 0 : 1;
    for (const int half : {nearer, 1 - nearer}) {
        if (away.at(half) < nearest) {
            search(2 * node + half, limits.at(half), limits.at(half + 1), point, nearest);
        }
    }
}

float SurfaceIndex::distanceTo(vec3 point) const {
    float nearest = triangles_.empty() ? 0 : 1e30F;
    search(1, 0, triangles_.size(), point, nearest);
    return nearest;
}

}  // namespace salt::review::diff
