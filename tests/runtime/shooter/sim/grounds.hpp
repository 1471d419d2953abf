#pragma once

#include <functional>

#include "common/cache/collision/shapes.hpp"
#include "common/math/random.hpp"
#include "tests/runtime/shooter/sim/arena.hpp"

namespace salt::shooter::sim {

inline Collider owned(Collider collider, std::string owner) {
    collider.owner = std::move(owner);
    return collider;
}

/// The same faces, with nothing inside.
inline Collider asTriangles(const Collider& collider) {
    std::vector<vec3> positions;
    std::vector<std::uint32_t> indices;
    for (const Triangle& triangle : trianglesOf(collider)) {
        for (const vec3 corner : triangle) {
            indices.push_back(static_cast<std::uint32_t>(positions.size()));
            positions.push_back(corner);
        }
    }
    return meshCollider(positions, indices, collider.surface);
}

/// A square of ground about the origin, with a corner every `cell` metres.
inline Collider terrain(float side, float cell, const std::function<float(float, float)>& height) {
    const auto count = static_cast<std::uint32_t>(side / cell) + 1;
    std::vector<vec3> positions;
    std::vector<std::uint32_t> indices;
    for (std::uint32_t here = 0; here < count * count; ++here) {
        const vec2 at = vec2(here % count, here / count) * cell - side / 2;
        positions.emplace_back(at.x, height(at.x, at.y), at.y);
        if (here % count + 1 < count && here / count + 1 < count) {
            const std::uint32_t next = here + count;
            indices.insert(indices.end(), {here, next, here + 1, here + 1, next, next + 1});
        }
    }
    return owned(meshCollider(positions, indices, SurfaceType::Gravel), "the terrain");
}

/// Level at 0 as far as z = -2, and then rising at `degrees` to a plateau.
inline Collider bank(float degrees, float height) {
    const float run = height / std::tan(radians(degrees));
    std::vector<vec3> positions;
    std::vector<std::uint32_t> indices;
    for (float x = -16; x <= 16; x += 0.8F) {
        const auto here = static_cast<std::uint32_t>(positions.size());
        positions.insert(positions.end(), {{x, 0, -2}, {x, height, -2 - run}, {x, height, -60}});
        for (std::uint32_t row = here; here > 0 && row < here + 2; ++row) {
            indices.insert(indices.end(), {row - 3, row, row + 1, row - 3, row + 1, row - 2});
        }
    }
    return owned(meshCollider(positions, indices, SurfaceType::Gravel), "the bank");
}

/// Boxes, slopes and hollow shells, turned every way and some mirrored.
inline std::vector<Collider> rubble(Random& random, int count, float reach) {
    std::vector<Collider> colliders;
    for (int index = 0; index < count; ++index) {
        const vec3 half = random.inBox(vec3(0.01F), {1.5F, 0.7F, 1.5F});
        const vec3 place = random.inBox({-reach, -0.3F, -reach}, {reach, 1.5F, reach});
        const vec3 turn =
            random.inBox(vec3(-1), vec3(1)) * (index % 2 == 0 ? vec3(3, 0, 0) : vec3(3));
        const mat4 placed = translation(place) * orientation(turn.x, turn.y, turn.z) *
                            scaling({index % 5 == 0 ? -1 : 1, 1, 1});
        const Collider upright = box(-half, half);
        colliders.push_back(index % 3 == 0   ? slopeCollider(upright.box, placed, SurfaceType::Wood)
                            : index % 3 == 1 ? transformed(upright, placed)
                                             : transformed(asTriangles(upright), placed));
    }
    return colliders;
}

/// Benches 4 m high with faces of 70 degrees, and a ramp of 14 degrees up each at alternate ends.
inline float benches(float x, float z) {
    float height = 0;
    for (const float side : {1.0F, -1.0F}) {
        const float face = (side > 0 ? 6 : -6) - z;
        const float ramp = std::clamp((side * x + 4) / 4, 0.0F, 4.0F);
        height += std::max(std::clamp(face * 2.75F, 0.0F, 4.0F),
                           std::clamp((face + 5) * 2.75F, 0.0F, ramp));
    }
    return height + 0.06F * std::sin(1.3F * x) * std::sin(1.7F * z);
}

}  // namespace salt::shooter::sim
