#include "baker/kinds/terrain/triangulation.hpp"

#include <algorithm>

namespace salt::kinds::terrain {
namespace {

/// Positive where the three run anticlockwise seen from above, with Z toward the viewer's feet.
int turnOf(ivec2 a, ivec2 b, ivec2 c) {
    return (b.y - a.y) * (c.x - a.x) - (b.x - a.x) * (c.y - a.y);
}

/// Positive where `point` lies in the circle through three such.
std::int64_t inCircle(ivec2 a, ivec2 b, ivec2 c, ivec2 point) {
    const auto term = [&](ivec2 own, ivec2 next, ivec2 last) {
        const ivec2 away = own - point;
        return std::int64_t{away.x * away.x + away.y * away.y} * turnOf(point, next, last);
    };
    return term(a, b, c) + term(b, c, a) + term(c, a, b);
}

}  // namespace

Triangulation::Triangulation(const Field& heights, const Field& leanings, float spacing,
                             ivec2 first, ivec2 last)
    : heights_(heights),
      leanings_(leanings),
      spacing_(spacing),
      first_(first),
      last_(last),
      points_{first, {first.x, last.y}, last, {last.x, first.y}},
      triangles_(2),
      unmeasured_{0, 1} {
    triangles_[0] = {{0, 1, 2}, {-1, -1, 1}};
    triangles_[1] = {{0, 2, 3}, {0, -1, -1}};
}

/// The edge of a triangle that starts at this corner.
int Triangulation::edgeToward(int triangle, int corner) const {
    const std::array<int, 3>& corners = triangles_[triangle].corners;
    return static_cast<int>(std::ranges::find(corners, corner) - corners.begin());
}

/// Also has the triangles beyond it point back, if they have its edges by now.
void Triangulation::set(int triangle, std::array<int, 3> corners, std::array<int, 3> beyond) {
    Triangle& own = triangles_[triangle];
    if (own.measured || own.version == 0) {
        unmeasured_.push_back(triangle);
    }
    own = {corners, beyond, {}, own.version + 1};
    for (int edge = 0; edge < 3; ++edge) {
        const int back = beyond[edge] < 0 ? 3 : edgeToward(beyond[edge], corners[(edge + 1) % 3]);
        if (back < 3 && triangles_[beyond[edge]].corners[(back + 1) % 3] == corners[edge]) {
            triangles_[beyond[edge]].beyond[back] = triangle;
        }
    }
}

void Triangulation::split(int triangle, ivec2 point) {
    // The hollow that the point is to fill: its edges in order, each with the triangle beyond.
    struct Edge {
        int from;
        int to;
        int beyond;
    };
    const auto edgeOf = [&](int of, int edge) {
        const Triangle& own = triangles_[of];
        return Edge{own.corners[edge % 3], own.corners[(edge + 1) % 3], own.beyond[edge % 3]};
    };
    int touched = 0;
    while (touched < 3 && turnOf(points_[edgeOf(triangle, touched).from],
                                 points_[edgeOf(triangle, touched).to], point) != 0) {
        ++touched;
    }
    std::array<Edge, 4> rim = {edgeOf(triangle, touched + 1), edgeOf(triangle, touched + 2),
                               edgeOf(triangle, touched)};
    const int other = touched < 3 ? rim[2].beyond : -1;
    const int count = touched == 3 ? 3 : other < 0 ? 2 : 4;
    if (other >= 0) {
        const int shared = edgeToward(other, rim[2].to);
        rim[2] = edgeOf(other, shared + 1);
        rim[3] = edgeOf(other, shared + 2);
    }
    std::array<int, 4> fan = {triangle, other};
    for (int index = other < 0 ? 1 : 2; index < count; ++index) {
        fan[index] = static_cast<int>(triangles_.size());
        triangles_.emplace_back();
    }
    const int middle = static_cast<int>(points_.size());
    points_.push_back(point);
    for (int index = 0; index < count; ++index) {
        const int next = count == 2 && index == 1 ? -1 : fan[(index + 1) % count];
        const int before = count == 2 && index == 0 ? -1 : fan[(index + count - 1) % count];
        set(fan[index], {rim[index].from, rim[index].to, middle},
            {rim[index].beyond, next, before});
    }
    for (int index = 0; index < count; ++index) {
        legalise(fan[index]);
    }
}

/// Of its first edge, which faces the new point.
void Triangulation::legalise(int triangle) {
    const Triangle own = triangles_[triangle];
    const int other = own.beyond[0];
    if (other < 0) {
        return;
    }
    const auto [a, b, middle] = own.corners;
    const Triangle far = triangles_[other];
    const int shared = edgeToward(other, b);
    const int tip = far.corners[(shared + 2) % 3];
    const std::int64_t inside = inCircle(points_[a], points_[b], points_[middle], points_[tip]);
    const auto rise = [&](int from, int to) {
        return std::abs(heightOf(points_[from]) - heightOf(points_[to]));
    };
    // A cell's diagonal follows the contour, or a cliff's edge would be a saw.
    if (inside < 0 || (inside == 0 && rise(middle, tip) >= rise(a, b))) {
        return;
    }
    set(triangle, {a, tip, middle}, {far.beyond[(shared + 1) % 3], other, own.beyond[2]});
    set(other, {tip, b, middle}, {far.beyond[(shared + 2) % 3], own.beyond[1], triangle});
    legalise(triangle);
    legalise(other);
}

void Triangulation::measure(int triangle) {
    Triangle& own = triangles_[triangle];
    own.measured = true;
    const ivec2 a = points_[own.corners[0]];
    const ivec2 b = points_[own.corners[1]];
    const ivec2 c = points_[own.corners[2]];
    const float base = heightOf(a);
    const vec2 rises =
        vec2(heightOf(b) - base, heightOf(c) - base) / static_cast<float>(turnOf(a, b, c));
    const vec2 slope(
        rises.x * static_cast<float>(a.y - c.y) + rises.y * static_cast<float>(b.y - a.y),
        rises.x * static_cast<float>(c.x - a.x) + rises.y * static_cast<float>(a.x - b.x));
    const float leaning = spacing_ / glm::length(vec3(slope, spacing_));
    const ivec2 low = glm::max(glm::min(a, glm::min(b, c)), first_ + 1);
    const ivec2 high = glm::min(glm::max(a, glm::max(b, c)), last_ - 1);
    float worst = 0;
    for (int y = low.y; y <= high.y; ++y) {
        for (int x = low.x; x <= high.x; ++x) {
            const ivec2 at(x, y);
            if ((turnOf(a, b, at) | turnOf(b, c, at) | turnOf(c, a, at)) < 0) {
                continue;
            }
            const float error = std::abs(heightOf(at) - base - glm::dot(slope, vec2(at - a))) *
                                std::max(leaning, leanings_.at(x, y));
            if (error > worst && at != a && at != b && at != c) {
                worst = error;
                own.worst = at;
            }
        }
    }
    if (worst > 0) {
        queue_.emplace(worst, triangle, own.version);
    }
}

// Walks toward the point from the newest triangle, which ends in a Delaunay triangulation.
void Triangulation::insert(ivec2 point) {
    int triangle = static_cast<int>(triangles_.size()) - 1;
    for (int edge = 0; edge < 3; ++edge) {
        const Triangle& own = triangles_[triangle];
        if (points_[own.corners[edge]] == point) {
            return;
        }
        if (turnOf(points_[own.corners[edge]], points_[own.corners[(edge + 1) % 3]], point) < 0) {
            triangle = own.beyond[edge];
            edge = -1;
        }
    }
    split(triangle, point);
}

void Triangulation::refine(float error) {
    while (true) {
        for (const int triangle : unmeasured_) {
            measure(triangle);
        }
        unmeasured_.clear();
        if (queue_.empty() || std::get<0>(queue_.top()) <= error) {
            return;
        }
        const auto [worst, triangle, version] = queue_.top();
        queue_.pop();
        if (triangles_[triangle].version == version) {
            split(triangle, triangles_[triangle].worst);
        }
    }
}

std::vector<std::uint32_t> Triangulation::indices() const {
    std::vector<std::uint32_t> indices;
    for (const Triangle& triangle : triangles_) {
        indices.insert(indices.end(), triangle.corners.begin(), triangle.corners.end());
    }
    return indices;
}

}  // namespace salt::kinds::terrain
