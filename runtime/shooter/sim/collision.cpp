#include "runtime/shooter/sim/collision.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace salt::shooter::sim {
namespace {

constexpr float kSmallestCell = 2;  // metres
constexpr float kMostCellsAcross = 128;
constexpr float kFar = 1e30F;

/// The stretch of a ray that lies in a box.
struct Crossing {
    float enter = 0;
    float leave = 0;
    int axis = -1;  ///< of the face entered; -1 if the ray starts inside
};

std::optional<Crossing> cross(const Bounds& box, vec3 origin, vec3 direction, float reach) {
    Crossing crossing{0, reach};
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

RayHit describeHit(const Crossing& crossing, vec3 origin, vec3 direction, SurfaceType surface) {
    vec3 normal = -direction;
    if (crossing.axis >= 0) {
        normal = vec3(0);
        normal[crossing.axis] = direction[crossing.axis] > 0 ? -1 : 1;
    }
    return {crossing.enter, origin + direction * crossing.enter, normal, surface};
}

}  // namespace

Collision::Collision(std::vector<Collider> colliders) : colliders_(std::move(colliders)) {
    extent_.add(vec3(0));
    for (const Collider& collider : colliders_) {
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
    const std::optional<Crossing> inGrid = cross(extent_, origin, direction, reach);
    if (!inGrid) {
        return std::nullopt;
    }
    ivec2 cell = cellOf(origin + direction * inGrid->enter);
    const vec2 heading(direction.x, direction.z);
    const vec2 start(origin.x - extent_.min.x, origin.z - extent_.min.z);
    const auto distanceToLeave = [&](int axis) {
        const float wall = static_cast<float>(cell[axis] + (heading[axis] > 0 ? 1 : 0)) * cellSize_;
        return heading[axis] == 0 ? kFar : (wall - start[axis]) / heading[axis];
    };

    std::optional<RayHit> nearest;
    while (cell.x >= 0 && cell.x < cells_.x && cell.y >= 0 && cell.y < cells_.y) {
        const int index = cell.y * cells_.x + cell.x;
        for (std::uint32_t i = starts_[index]; i < starts_[index + 1]; ++i) {
            const Collider& collider = colliders_[entries_[i]];
            if (!stops(collider.surface, ray)) {
                continue;
            }
            const std::optional<Crossing> crossing = cross(collider.box, origin, direction, reach);
            if (crossing && (!nearest || crossing->enter < nearest->distance)) {
                nearest = describeHit(*crossing, origin, direction, collider.surface);
            }
        }
        const vec2 leave(distanceToLeave(0), distanceToLeave(1));
        const int axis = leave.x < leave.y ? 0 : 1;
        if (leave[axis] >= (nearest ? nearest->distance : inGrid->leave)) {
            break;
        }
        cell[axis] += heading[axis] > 0 ? 1 : -1;
    }
    return nearest;
}

bool Collision::isClear(vec3 from, vec3 to, Ray ray) const {
    const float distance = glm::distance(from, to);
    return distance == 0 || !cast(from, (to - from) / distance, distance, ray);
}

}  // namespace salt::shooter::sim
