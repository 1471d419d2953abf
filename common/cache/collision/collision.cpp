#include "common/cache/collision/collision.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "common/cache/collision/pieces.hpp"

namespace salt::inline cache {
namespace {

constexpr float kSmallestCell = 2;  // metres
constexpr float kMostCellsAcross = 128;
constexpr float kFar = 1e30F;
constexpr double kOnFace = 1e-4;  // metres: what rounding leaves of a point that was on it
constexpr float kSlack = 0.01F;

/// The stretch of a ray that lies in a box.
struct Stretch {
    float enter = 0;
    float leave = 0;
    int axis = -1;  ///< of the face entered; -1 if the ray starts inside
};

std::optional<Stretch> cross(const Bounds& box, vec3 origin, vec3 direction, float reach) {
    Stretch crossing{0, reach};
    for (int axis = 0; axis < 3; ++axis) {
        if (direction[axis] == 0) {
            if (origin[axis] < box.min[axis] || origin[axis] > box.max[axis]) {
                return std::nullopt;
            }
            continue;
        }
        const float toMin = (box.min[axis] - origin[axis]) / direction[axis];
        const float toMax = (box.max[axis] - origin[axis]) / direction[axis];
        if (std::min(toMin, toMax) >= crossing.enter) {
            crossing.enter = std::min(toMin, toMax);
            crossing.axis = axis;
        }
        crossing.leave = std::min(crossing.leave, std::max(toMin, toMax));
    }
    // A ray that starts on a face and leads away has not touched the box.
    if (crossing.enter > crossing.leave || crossing.leave <= 0) {
        return std::nullopt;
    }
    return crossing;
}

bool stops(SurfaceType surface, Ray ray) {
    return ray == Ray::Body ||
           (surface != SurfaceType::ChainLink && surface != SurfaceType::Ladder);
}

/// A ray, and the nearest thing that it has met so far.
struct Probe {
    vec3 origin;
    vec3 direction;
    float reach;
    Ray ray;
    std::optional<RayHit> nearest;

    void note(float distance, vec3 normal, const Collider& collider) {
        if (!nearest || distance < nearest->distance) {
            nearest = {distance, origin + direction * distance, normal, collider.surface,
                       &collider};
        }
    }

    /// Two triangles work out the side of the edge that they share with the same products, so no
    /// ray passes between them.
    void meet(const Triangle& triangle, const Collider& collider) {
        const glm::dvec3 way(direction);
        const glm::dvec3 a = glm::dvec3(triangle[0]) - glm::dvec3(origin);
        const glm::dvec3 b = glm::dvec3(triangle[1]) - glm::dvec3(origin);
        const glm::dvec3 c = glm::dvec3(triangle[2]) - glm::dvec3(origin);
        const auto [least, most] =
            std::minmax({glm::dot(way, glm::cross(a, b)), glm::dot(way, glm::cross(b, c)),
                         glm::dot(way, glm::cross(c, a))});
        if (least < 0 && most > 0) {
            return;
        }
        const glm::dvec3 normal = glm::cross(b - a, c - a);
        const double facing = glm::dot(normal, way);
        if (facing == 0) {
            return;
        }
        const double distance = glm::dot(normal, a) / facing;
        const double onFace = kOnFace * glm::length(normal) / std::abs(facing);
        if (distance <= reach && distance > (facing < 0 ? -kOnFace : onFace)) {
            note(std::max(static_cast<float>(distance), 0.0F),
                 glm::normalize(facing < 0 ? normal : -normal), collider);
        }
    }

    void meet(const ColliderShape& shape, const Collider& collider) {
        if (!cross({collider.box.min - kSlack, collider.box.max + kSlack}, origin, direction,
                   reach)) {
            return;
        }
        if (shape.contains(origin) && shape.contains(origin + direction * kSlack)) {
            note(0, -direction, collider);
            return;
        }
        const vec3 start = transformPoint(shape.inverse, origin);
        const vec3 way = transformDirection(shape.inverse, direction);
        const vec3 slack = regionOfMesh(shape, {origin, origin}).size();
        const vec3 pace = 1.0F / glm::mix(way, vec3(1 / kFar), glm::equal(way, vec3(0)));
        const auto enters = [&](const Bounds& run) {
            const vec3 toMin = (run.min - slack - start) * pace;
            const vec3 toMax = (run.max + slack - start) * pace;
            const vec3 enter = glm::min(toMin, toMax);
            const vec3 leave = glm::max(toMin, toMax);
            return std::max({enter.x, enter.y, enter.z, 0.0F}) <=
                   std::min({leave.x, leave.y, leave.z, nearest ? nearest->distance : reach});
        };
        descend(*shape.mesh, enters,
                [&](std::uint32_t index) { meet(shape.triangle(index), collider); });
    }

    void meet(const Collider& collider) {
        if (!stops(collider.surface, ray)) {
            return;
        }
        if (collider.shape) {
            meet(*collider.shape, collider);
        } else if (const auto stretch = cross(collider.box, origin, direction, reach)) {
            vec3 normal = -direction;
            if (stretch->axis >= 0) {
                normal = vec3(0);
                normal[stretch->axis] = direction[stretch->axis] > 0 ? -1 : 1;
            }
            note(stretch->enter, normal, collider);
        }
    }
};

}  // namespace

Collision::Collision(std::vector<Collider> colliders) : colliders_(std::move(colliders)) {
    extent_.add(vec3(0));
    for (const Collider& collider : colliders_) {
        requireTriangles(collider);
        extent_.add(collider.box);
    }
    const vec3 size = extent_.size();
    cellSize_ = std::max(kSmallestCell, std::max(size.x, size.z) / kMostCellsAcross);
    cells_ = ivec2(vec2(size.x, size.z) / cellSize_) + 1;

    const auto forEachEntry = [this](auto&& visit) {
        for (std::uint32_t index = 0; index < colliders_.size(); ++index) {
            const ivec2 low = cellOf(colliders_[index].box.min);
            const ivec2 high = cellOf(colliders_[index].box.max);
            for (int z = low.y; z <= high.y; ++z) {
                for (int x = low.x; x <= high.x; ++x) {
                    visit(z * cells_.x + x, index);
                }
            }
        }
    };
    starts_.resize(static_cast<std::size_t>(cells_.x) * cells_.y + 1);
    forEachEntry([this](int cell, std::uint32_t) { ++starts_[cell + 1]; });
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    entries_.resize(starts_.back());
    std::vector<std::uint32_t> next = starts_;
    forEachEntry([&](int cell, std::uint32_t index) { entries_[next[cell]++] = index; });
    for (const Collider& collider : colliders_) {
        firstCells_.push_back(cellOf(collider.box.min));
    }
}

ivec2 Collision::cellOf(vec3 point) const {
    const vec2 cell = vec2(point.x - extent_.min.x, point.z - extent_.min.z) / cellSize_;
    return glm::clamp(cell, vec2(0), vec2(cells_ - 1));
}

// Walks the columns in the order in which the ray meets them (Amanatides and Woo).
std::optional<RayHit> Collision::cast(vec3 origin, vec3 direction, float reach, Ray ray) const {
    Probe probe{origin, direction, reach, ray};
    for (const Collider& collider : moving_) {
        probe.meet(collider);
    }
    const std::optional<Stretch> inGrid = cross(extent_, origin, direction, reach);
    if (!inGrid) {
        return probe.nearest;
    }
    ivec2 cell = cellOf(origin + direction * inGrid->enter);
    const vec2 heading(direction.x, direction.z);
    const vec2 start(origin.x - extent_.min.x, origin.z - extent_.min.z);
    const auto distanceToLeave = [&](int axis) {
        const float wall = static_cast<float>(cell[axis] + (heading[axis] > 0 ? 1 : 0)) * cellSize_;
        return heading[axis] == 0 ? kFar : (wall - start[axis]) / heading[axis];
    };

    std::optional<ivec2> before;
    while (cell.x >= 0 && cell.x < cells_.x && cell.y >= 0 && cell.y < cells_.y) {
        const int index = cell.y * cells_.x + cell.x;
        for (std::uint32_t i = starts_[index]; i < starts_[index + 1]; ++i) {
            const Collider& collider = colliders_[entries_[i]];
            // A mesh is worth asking only once, and it has been if it is in the last column too.
            if (!collider.shape || !before ||
                glm::clamp(*before, firstCells_[entries_[i]], cellOf(collider.box.max)) !=
                    *before) {
                probe.meet(collider);
            }
        }
        before = cell;
        const vec2 leave(distanceToLeave(0), distanceToLeave(1));
        const int axis = leave.x < leave.y ? 0 : 1;
        if (leave[axis] >= (probe.nearest ? probe.nearest->distance : inGrid->leave)) {
            break;
        }
        cell[axis] += heading[axis] > 0 ? 1 : -1;
    }
    return probe.nearest;
}

bool Collision::isClear(vec3 from, vec3 to, Ray ray) const {
    const float distance = glm::distance(from, to);
    return distance == 0 || !cast(from, (to - from) / distance, distance, ray);
}

}  // namespace salt::inline cache
