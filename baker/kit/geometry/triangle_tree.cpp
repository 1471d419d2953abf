#include "baker/kit/geometry/triangle_tree.hpp"

#include <algorithm>

namespace salt::inline kit::geometry {
namespace {

constexpr std::size_t kMostLeaves = 4;
/// Triangles overlap by this share, so that no ray slips between two.
constexpr float kOverlap = 1e-5F;

}  // namespace

TriangleTree::TriangleTree(const std::vector<Corners>& triangles) {
    for (const auto& [a, b, c] : triangles) {
        leaves_.push_back({a, b - a, c - a, static_cast<std::uint32_t>(leaves_.size())});
    }
    if (!leaves_.empty()) {
        split(0, leaves_.size());
    }
}

void TriangleTree::split(std::size_t first, std::size_t end) {
    const auto centre = [](const Leaf& leaf) {
        return 3.0F * leaf.corner + leaf.toSecond + leaf.toThird;
    };
    Bounds bounds;
    Bounds centres;
    for (std::size_t at = first; at < end; ++at) {
        bounds.add(leaves_[at].corner);
        bounds.add(leaves_[at].corner + leaves_[at].toSecond);
        bounds.add(leaves_[at].corner + leaves_[at].toThird);
        centres.add(centre(leaves_[at]));
    }
    const vec3 margin(kOverlap * glm::length(bounds.size()));
    const std::size_t index = branches_.size();
    branches_.push_back(
        {{bounds.min - margin, bounds.max + margin}, static_cast<std::uint32_t>(first)});
    const auto leaf = [this](std::size_t at) {
        return leaves_.begin() + static_cast<std::ptrdiff_t>(at);
    };
    if (end - first <= kMostLeaves) {
        // nth_element leaves their order open.
        std::ranges::sort(leaf(first), leaf(end), {}, &Leaf::triangle);
        branches_[index].leaves = static_cast<std::uint16_t>(end - first);
        return;
    }
    const vec3 size = centres.size();
    const int axis = size.x >= std::max(size.y, size.z) ? 0 : size.y >= size.z ? 1 : 2;
    const std::size_t middle = (first + end) / 2;
    std::ranges::nth_element(leaf(first), leaf(middle), leaf(end), {}, [&](const Leaf& each) {
        return std::pair(centre(each)[axis], each.triangle);
    });
    split(first, middle);
    branches_[index].first = static_cast<std::uint32_t>(branches_.size());
    branches_[index].axis = static_cast<std::uint16_t>(axis);
    split(middle, end);
}

/// Visits leaves, roughly in the order of `direction`, until a visit returns true.
template <typename Enters, typename Visit>
void TriangleTree::walk(vec3 direction, const Enters& enters, const Visit& visit) const {
    std::array<std::uint32_t, 40> waiting{};
    for (std::size_t count = branches_.empty() ? 0 : 1; count > 0;) {
        const std::uint32_t index = waiting[--count];
        const Branch& branch = branches_[index];
        if (!enters(branch.bounds)) {
            continue;
        }
        for (std::uint32_t at = 0; at < branch.leaves; ++at) {
            if (visit(leaves_[branch.first + at])) {
                return;
            }
        }
        if (branch.leaves == 0) {
            const bool backwards = direction[branch.axis] < 0;
            waiting[count++] = backwards ? index + 1 : branch.first;
            waiting[count++] = backwards ? branch.first : index + 1;
        }
    }
}

std::optional<TriangleTree::Hit> TriangleTree::cast(vec3 from, vec3 direction, float reach,
                                                    bool anyWillDo) const {
    const vec3 inverse = glm::clamp(1.0F / direction, -1e20F, 1e20F);
    const auto enters = [&](const Bounds& bounds) {
        const vec3 low = (bounds.min - from) * inverse;
        const vec3 high = (bounds.max - from) * inverse;
        const vec3 in = glm::min(low, high);
        const vec3 out = glm::max(low, high);
        return std::max(std::max(in.x, in.y), std::max(in.z, 0.0F)) <=
               std::min(std::min(out.x, out.y), std::min(out.z, reach));
    };
    std::optional<Hit> hit;
    // Möller and Trumbore's test. A ray in the triangle's plane gives NaNs, which fail it.
    walk(direction, enters, [&](const Leaf& leaf) {
        const vec3 across = glm::cross(direction, leaf.toThird);
        const float scale = 1 / glm::dot(leaf.toSecond, across);
        const vec3 offset = from - leaf.corner;
        const vec3 along = glm::cross(offset, leaf.toSecond);
        const float u = glm::dot(offset, across) * scale;
        const float v = glm::dot(direction, along) * scale;
        const float distance = glm::dot(leaf.toThird, along) * scale;
        if (u >= -kOverlap && v >= -kOverlap && u + v <= 1 + kOverlap && distance >= 0 &&
            distance < reach) {
            reach = distance;
            hit = {leaf.triangle, distance, {1 - u - v, u, v}};
        }
        return anyWillDo && hit;
    });
    return hit;
}

std::optional<TriangleTree::Hit> TriangleTree::trace(vec3 from, vec3 direction, float reach) const {
    return cast(from, direction, reach, false);
}

bool TriangleTree::blocks(vec3 from, vec3 direction, float reach) const {
    return cast(from, direction, reach, true).has_value();
}

void TriangleTree::findNear(vec3 point, float reach, std::vector<std::uint32_t>& found) const {
    found.clear();
    const auto enters = [&](const Bounds& bounds) {
        const vec3 away = glm::clamp(point, bounds.min, bounds.max) - point;
        return glm::dot(away, away) <= reach * reach;
    };
    walk(vec3(0), enters, [&](const Leaf& leaf) {
        found.push_back(leaf.triangle);
        return false;
    });
}

}  // namespace salt::inline kit::geometry
