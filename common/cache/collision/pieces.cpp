#include "common/cache/collision/pieces.hpp"

#include <algorithm>
#include <cmath>

// Triangles are worked on in double precision and about the body, as one may be a thousand times
// its size.
namespace salt::inline cache {
namespace {

using glm::dvec2;
using glm::dvec3;
using Corners = std::array<dvec3, 3>;

dvec2 plan(dvec3 point) {
    return {point.x, point.z};
}

double turn(dvec2 a, dvec2 b) {
    return a.x * b.y - a.y * b.x;
}

Corners about(const Triangle& triangle, vec3 middle) {
    const dvec3 axis(middle.x, 0, middle.z);
    return {dvec3(triangle[0]) - axis, dvec3(triangle[1]) - axis, dvec3(triangle[2]) - axis};
}

vec3 offsetFromBox(const Bounds& box, vec3 feet) {
    const vec3 offset = feet - glm::clamp(feet, box.min, box.max);
    return {offset.x, 0, offset.z};
}

/// Whether, seen from above, a convex polygon that has an area lies round `point`.
bool surrounds(std::span<const dvec3> polygon, dvec2 point) {
    constexpr double kNoArea = 1e-12;
    double least = 0;
    double most = 0;
    dvec2 from = plan(polygon.back()) - point;
    for (const dvec3& corner : polygon) {
        const dvec2 to = plan(corner) - point;
        least = std::min(least, turn(from, to));
        most = std::max(most, turn(from, to));
        from = to;
    }
    return (least == 0 && most > kNoArea) || (most == 0 && least < -kNoArea);
}

/// The outline of what lies between two heights. Returns the number of its corners.
std::size_t clip(const Corners& corners, double low, double high, std::array<dvec3, 6>& outline) {
    std::size_t count = 0;
    for (std::size_t edge = 0; edge < 3; ++edge) {
        const dvec3 from = corners[edge];
        const dvec3 to = corners[(edge + 1) % 3];
        if (std::max(from.y, to.y) < low || std::min(from.y, to.y) > high) {
            continue;
        }
        const auto at = [&](double height) {
            return from +
                   (to - from) * ((std::clamp(height, low, high) - from.y) / (to.y - from.y));
        };
        outline[count++] = from.y < low || from.y > high ? at(from.y) : from;
        if (to.y < low || to.y > high) {
            outline[count++] = at(to.y);
        }
    }
    return count;
}

/// The highest point of the edge within `radius` of the origin.
std::optional<Summit> topOfEdge(dvec3 from, dvec3 to, double radius) {
    if (from.y > to.y) {
        std::swap(from, to);
    }
    if (glm::dot(plan(to), plan(to)) < radius * radius) {
        return Summit{static_cast<float>(to.y), plan(to), 0};
    }
    const dvec2 along = plan(to - from);
    const double length = glm::length(along);
    const double aside = length > 0 ? turn(plan(from), along) / length : radius;
    if (std::abs(aside) >= radius) {
        return std::nullopt;
    }
    const double halfChord = std::sqrt(radius * radius - aside * aside);
    const double share = (halfChord - glm::dot(plan(from), along) / length) / length;
    if (share < 0 || share - 2 * halfChord / length > 1) {
        return std::nullopt;
    }
    const dvec3 top = from + (to - from) * std::min(share, 1.0);
    return Summit{static_cast<float>(top.y), plan(top),
                  static_cast<float>((to.y - from.y) / length)};
}

std::optional<Summit> topOfTriangle(const Corners& corners, double radius) {
    const dvec3 peak =
        *std::ranges::max_element(corners, {}, [](dvec3 corner) { return corner.y; });
    if (glm::dot(plan(peak), plan(peak)) < radius * radius) {
        return Summit{static_cast<float>(peak.y), plan(peak), 0};
    }
    const dvec3 normal = glm::cross(corners[1] - corners[0], corners[2] - corners[0]);
    constexpr double kUpright = 1e-6;
    if (std::abs(normal.y) > kUpright * (std::abs(normal.x) + std::abs(normal.z))) {
        const dvec2 gradient = plan(normal) / -normal.y;
        const double slope = glm::length(gradient);
        const dvec2 uphill = slope > 0 ? gradient * (radius / slope) : dvec2(0);
        if (surrounds(corners, uphill)) {
            const double height = corners[0].y + glm::dot(gradient, uphill - plan(corners[0]));
            return Summit{static_cast<float>(height), uphill, static_cast<float>(slope)};
        }
    }
    std::optional<Summit> best;
    for (std::size_t edge = 0; edge < 3; ++edge) {
        const dvec3 from = corners[edge];
        const dvec3 to = corners[(edge + 1) % 3];
        if (best && std::max(from.y, to.y) <= best->height) {
            continue;
        }
        const auto top = topOfEdge(from, to, radius);
        if (top && (!best || top->height > best->height)) {
            best = top;
        }
    }
    return best;
}

}  // namespace

vec3 Piece::normal() const {
    if (isBox()) {
        return {0, 1, 0};
    }
    const dvec3 across = glm::cross(dvec3(corners[1] - corners[0]), dvec3(corners[2] - corners[0]));
    const double length = glm::length(across);
    return length > 0 ? vec3(across / (across.y < 0 ? -length : length)) : vec3(0, 1, 0);
}

bool Piece::isSteep() const {
    if (isBox()) {
        return false;
    }
    const vec3 across = glm::cross(corners[1] - corners[0], corners[2] - corners[0]);
    return across.x * across.x + across.z * across.z >=
           kSteepestSlope * kSteepestSlope * across.y * across.y;
}

std::optional<vec3> offsetFrom(const Piece& piece, vec3 feet, float low, float high) {
    if (piece.isBox()) {
        return offsetFromBox(piece.collider->box, feet);
    }
    std::array<dvec3, 6> corners{};
    const std::span outline(corners.data(), clip(about(piece.corners, feet), low, high, corners));
    if (outline.empty()) {
        return std::nullopt;
    }
    if (surrounds(outline, dvec2(0))) {
        return vec3(0);
    }
    dvec2 from = plan(outline.back());
    dvec2 nearest = from;
    for (const dvec3& corner : outline) {
        const dvec2 along = plan(corner) - from;
        const double squared = glm::dot(along, along);
        const double share = squared > 0 ? -glm::dot(from, along) / squared : 0;
        const dvec2 point = from + along * std::clamp(share, 0.0, 1.0);
        nearest = glm::dot(point, point) < glm::dot(nearest, nearest) ? point : nearest;
        from = plan(corner);
    }
    return vec3(-nearest.x, 0, -nearest.y);
}

std::optional<Summit> topWithin(const Piece& piece, vec3 middle, float radius) {
    const vec3 offset = offsetFromBox(piece.bounds(), middle);
    if (glm::length(offset) >= radius) {
        return std::nullopt;
    }
    return piece.isBox() ? Summit{piece.collider->box.max.y, {-offset.x, -offset.z}, 0}
                         : topOfTriangle(about(piece.corners, middle), radius);
}

std::optional<float> undersideWithin(const Piece& piece, vec3 middle, float radius) {
    if (piece.isBox()) {
        return topWithin(piece, middle, radius) ? std::optional(piece.collider->box.min.y)
                                                : std::nullopt;
    }
    Corners upturned = about(piece.corners, middle);
    for (dvec3& corner : upturned) {
        corner.y = -corner.y;
    }
    const std::optional<Summit> top = topOfTriangle(upturned, radius);
    return top ? std::optional(-top->height) : std::nullopt;
}

Bounds regionOfMesh(const ColliderShape& shape, const Bounds& region) {
    constexpr float kSlack = 0.01F;  // metres
    const vec3 half = region.size() * 0.5F + kSlack;
    const vec3 middle = transformPoint(shape.inverse, region.centre());
    const vec3 reach = glm::abs(vec3(shape.inverse[0])) * half.x +
                       glm::abs(vec3(shape.inverse[1])) * half.y +
                       glm::abs(vec3(shape.inverse[2])) * half.z;
    return {middle - reach, middle + reach};
}

}  // namespace salt::inline cache
