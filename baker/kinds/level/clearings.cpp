#include "baker/kinds/level/clearings.hpp"

#include <algorithm>
#include <glm/matrix.hpp>

#include "baker/kit/geometry/contact.hpp"
#include "baker/kit/geometry/lod.hpp"
#include "common/cache/terrain/terrain_data.hpp"

namespace salt::kinds::level {
namespace {

// Metres.
constexpr float kSpawnRadius = 1.5F;
constexpr float kHeadroom = 2;
constexpr float kCoarseness = 0.025F;
constexpr int kMostBalls = 12;

vec2 planOf(vec3 point) {
    return {point.x, point.z};
}

Bounds boxRound(vec3 foot, float radius, float height) {
    return {foot - vec3(radius, 0.01F, radius), foot + vec3(radius, height, radius)};
}

Bounds column(vec2 low, vec2 high) {
    return {{low.x, -1, low.y}, {high.x, 1, high.y}};
}

}  // namespace

Clearings::Clearings(const Level& level, const Terrain& ground, const std::vector<Copy>& copies)
    : level_(level), ground_(ground), copies_(copies) {
    for (const Copy& copy : copies) {
        copyIndex_.add(copy.bounds());
    }
    for (const Room& room : level.indoors) {
        roomIndex_.add(transformBounds(glm::inverse(room.unturning()), room.box));
    }
    spotIndex_.add(boxRound(level.spawn.position - vec3(0, 1, 0), kSpawnRadius, 1 + kHeadroom));
    for (const Marker& marker : level.markers) {
        spotIndex_.add(boxRound(marker.position - vec3(0, 1, 0), marker.radius, 1 + kHeadroom));
    }
    const TerrainData* terrain = ground.data();
    if (terrain == nullptr) {
        return;
    }
    for (const TerrainRoad& road : terrain->roads) {
        for (std::size_t index = 1; index < road.points.size(); ++index) {
            const vec2 from = planOf(road.points[index - 1]);
            const vec2 to = planOf(road.points[index]);
            pavings_.push_back({&road.name, from, to, road.width / 2});
            pavingIndex_.add(
                column(glm::min(from, to) - road.width / 2, glm::max(from, to) + road.width / 2));
        }
    }
    for (int index = 0; index < std::ssize(terrain->pads); ++index) {
        const TerrainPlot& pad = terrain->pads[index];
        const float reach = glm::length(pad.half) + pad.radius;
        pavings_.push_back({.name = &pad.name, .pad = index});
        pavingIndex_.add(column(planOf(pad.centre) - reach, planOf(pad.centre) + reach));
    }
}

/// The cylinder stands for a pile of balls, and its axis for what may slip between them.
bool Clearings::meets(const Copy& copy, vec3 foot, float radius, float height) {
    Surface& surface = surfaces_[copy.shape];
    const Model& model = copy.shape->model;
    for (std::size_t node = 0; node < model.nodes.size() && !surface.tree; ++node) {
        for (const Primitive& primitive : model.nodes[node].primitives) {
            const Buffer<std::uint32_t>& indices = geometry::indicesWithin(primitive, kCoarseness);
            for (std::size_t at = 0; at < indices.size(); ++at) {
                (at % 3 == 0 ? surface.triangles.emplace_back()
                             : surface.triangles.back())[at % 3] =
                    transformPoint(copy.shape->nodeTransforms[node],
                                   primitive.vertices[indices[at]].position);
            }
        }
    }
    if (surface.triangles.empty()) {
        return false;
    }
    if (!surface.tree) {
        surface.tree.emplace(surface.triangles);
    }
    const mat4 toShape = glm::inverse(copy.transform);
    const vec3 axis = transformDirection(toShape, {0, height, 0});
    if (surface.tree->blocks(transformPoint(toShape, foot), glm::normalize(axis),
                             glm::length(axis))) {
        return true;
    }
    const int balls = std::min(1 + static_cast<int>(height / (1.5F * radius)), kMostBalls);
    for (int ball = 0; ball < balls; ++ball) {
        const vec3 centre =
            foot + vec3(0, height * static_cast<float>(ball) / static_cast<float>(balls), 0);
        surface.tree->findNear(transformPoint(toShape, centre), radius * largestScale(toShape),
                               near_);
        for (const std::uint32_t index : near_) {
            Triangle triangle = surface.triangles[index];
            for (vec3& corner : triangle) {
                corner = transformPoint(copy.transform, corner);
            }
            if (geometry::distanceToTriangle(centre, triangle) < radius) {
                return true;
            }
        }
    }
    // Within something closed, such as a boulder that is sunk in the ground.
    const vec3 middle = transformPoint(toShape, foot + vec3(0, height / 2, 0));
    return std::ranges::any_of(model.colliders, [&](const Collider& collider) {
        return glm::clamp(middle, collider.box.min, collider.box.max) == middle &&
               geometry::encloses(collider, middle);
    });
}

bool Clearings::isTaken(vec3 foot, float radius, float height) {
    const Bounds box = boxRound(foot, radius, height);
    const auto isOnSpot = [&](std::size_t index) {
        const Bounds& spot = spotIndex_[index];
        return glm::distance(planOf(spot.centre()), planOf(foot)) < spot.size().x / 2 + radius;
    };
    const auto isInRoom = [&](std::size_t index) {
        return level_.indoors[index].distanceTo(foot + vec3(0, height / 2, 0)) <= radius;
    };
    return spotIndex_.anyIn(box, isOnSpot) || roomIndex_.anyIn(box, isInRoom) ||
           copyIndex_.anyIn(
               box, [&](std::size_t index) { return meets(copies_[index], foot, radius, height); });
}

bool Clearings::isFlooded(vec3 foot) const {
    return (level_.sea && foot.y < level_.sea->level) ||
           std::ranges::any_of(level_.pools, [&](const Pool& pool) {
               return foot.y < pool.centre.y && pool.spans(foot);
           });
}

bool Clearings::isPaved(vec3 foot, float radius, std::span<const std::string> allowed) const {
    const vec2 place = planOf(foot);
    return pavingIndex_.anyIn(column(place - radius, place + radius), [&](std::size_t index) {
        const auto& [name, from, to, halfWidth, pad] = pavings_[index];
        const vec2 step = to - from;
        const float share = glm::dot(place - from, step) / std::max(glm::dot(step, step), 1e-12F);
        const float away =
            pad >= 0
                ? ground_.data()->pads[pad].distanceTo(place)
                : glm::distance(place, from + step * glm::clamp(share, 0.0F, 1.0F)) - halfWidth;
        return away < radius && std::ranges::count(allowed, *name) == 0;
    });
}

}  // namespace salt::kinds::level
