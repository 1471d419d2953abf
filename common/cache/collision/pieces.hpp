#pragma once

#include <optional>

#include "common/cache/collision/collision.hpp"
#include "common/cache/collision/shapes.hpp"

// To a body, the world is convex pieces: upright boxes, and the triangles of everything else. All
// that it asks of one is how far off it is, and where its top and its underside are.
namespace salt::inline cache {

/// The tangent of the steepest slope that can be stood on: 46 degrees, so that 45 can.
constexpr float kSteepestSlope = 1.0355F;

struct Piece {
    const Collider* collider = nullptr;
    Triangle corners{};  ///< unless it is a box

    bool isBox() const { return !collider->shape; }
    Bounds bounds() const;
    /// Of its face, or a box's top; turned upward.
    vec3 normal() const;
    bool isSteep() const;
};

/// The highest or lowest point of a piece within an upright circle.
struct Summit {
    float height = 0;
    vec2 offset{0};  ///< X and Z from the circle's middle
    /// The tangent of the slope at which `height` changes as the circle moves along `offset`.
    float slope = 0;
};

/// Level, to `feet` from the nearest point of what lies between two heights. The piece's bounds
/// must reach between them.
std::optional<vec3> offsetFrom(const Piece& piece, vec3 feet, float low, float high);
std::optional<Summit> topWithin(const Piece& piece, vec3 middle, float radius);
std::optional<float> undersideWithin(const Piece& piece, vec3 middle, float radius);

/// Calls `visit(index)` for the triangles of each leaf that `enters(bounds)` leads to.
template <typename Enters, typename Visit>
void descend(const ColliderMesh& mesh, const Enters& enters, const Visit& visit) {
    struct Run {
        std::uint32_t number;
        std::uint32_t first;
        std::uint32_t count;
    };
    std::array<Run, 32> waiting;  // NOLINT(*-member-init): only the filled part is read
    std::size_t depth = 0;
    waiting[depth++] = {1, 0, mesh.size()};
    while (depth > 0) {
        const auto [number, first, count] = waiting[--depth];
        if (!enters(mesh.runs[number])) {
            continue;
        }
        if (count > ColliderMesh::kLeaf) {
            waiting[depth++] = {2 * number + 1, first + count / 2, count - count / 2};
            waiting[depth++] = {2 * number, first, count / 2};
            continue;
        }
        for (std::uint32_t index = first; index < first + count; ++index) {
            visit(index);
        }
    }
}

/// `region` in the space of the shape's mesh, with room for rounding.
Bounds regionOfMesh(const ColliderShape& shape, const Bounds& region);

/// Calls `visit(const Piece&)` for each piece whose bounds overlap or touch `region`.
template <typename Visit>
void forEachPiece(const Collision& collision, const Bounds& region, const Visit& visit) {
    collision.forEachIn(region, [&](const Collider& collider) {
        if (!collider.shape) {
            visit(Piece{&collider});
            return;
        }
        const Bounds own = regionOfMesh(*collider.shape, region);
        descend(
            *collider.shape->mesh, [&](const Bounds& run) { return touches(run, own); },
            [&](std::uint32_t index) {
                const Piece piece{&collider, collider.shape->triangle(index)};
                if (touches(piece.bounds(), region)) {
                    visit(piece);
                }
            });
    });
}

inline Bounds Piece::bounds() const {
    if (isBox()) {
        return collider->box;
    }
    return {glm::min(corners[0], glm::min(corners[1], corners[2])),
            glm::max(corners[0], glm::max(corners[1], corners[2]))};
}

}  // namespace salt::inline cache
