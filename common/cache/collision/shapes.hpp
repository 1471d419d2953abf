#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "common/cache/model/collider.hpp"
#include "common/math/transform.hpp"

// Every collider but an upright box is a mesh of triangles and a transform, so that copies share
// their triangles. Turned boxes and slopes are copies of one cube and of one wedge.
namespace salt::inline cache {

constexpr std::size_t kMostColliderTriangles = 4'000'000;  // in one mesh

/// Anticlockwise, seen from outside. Both sides stop bodies and rays.
using Triangle = std::array<vec3, 3>;

/// Triangles in an order that makes a tree: each run of them splits at its middle into two that lie
/// apart. So a mesh is sorted when it is made, and only measured when it is read.
struct ColliderMesh {
    static constexpr std::uint32_t kLeaf = 4;  ///< the longest run that does not split

    /// Takes three indices to a triangle, in the order given.
    ColliderMesh(std::vector<vec3> points, std::vector<std::uint32_t> corners);

    std::uint32_t size() const { return static_cast<std::uint32_t>(indices.size() / 3); }

    std::vector<vec3> positions;
    std::vector<std::uint32_t> indices;
    /// The bounds of each run: all of them at 1, and the halves of run n at 2n and 2n + 1.
    std::vector<Bounds> runs;
};

enum class ShapeKind : std::uint8_t {
    Box,        ///< solid: the cube from -0.5 to 0.5
    Slope,      ///< solid: the half of that cube under a plane that rises toward -Z
    Triangles,  ///< a surface, open or closed, with nothing inside
};

struct ColliderShape {
    ShapeKind kind = ShapeKind::Triangles;
    std::shared_ptr<const ColliderMesh> mesh;
    mat4 transform{1};  ///< from the mesh's space to the collider's
    mat4 inverse{1};
    bool mirrored = false;

    Triangle triangle(std::uint32_t index) const;
    /// Never true of ShapeKind::Triangles.
    bool contains(vec3 point) const;
};

/// `box`, placed by any transform. It is an upright box again if its faces end up on the axes.
Collider turnedBox(const Bounds& box, const mat4& transform, SurfaceType surface);
/// The wedge in `box` that rises from the bottom at box.max.z to the top at box.min.z.
Collider slopeCollider(const Bounds& box, const mat4& transform, SurfaceType surface);
/// Three indices to a triangle. Joins equal positions and drops triangles without area; if none is
/// left, its box is empty and it should not be kept. Fails beyond kMostColliderTriangles.
Collider meshCollider(std::span<const vec3> positions, std::span<const std::uint32_t> indices,
                      SurfaceType surface);
/// A copy of `mesh`, which the two kinds of solid ignore.
Collider placedShape(ShapeKind kind, std::shared_ptr<const ColliderMesh> mesh,
                     const mat4& transform, SurfaceType surface);

/// Null if the transform has no inverse.
std::shared_ptr<const ColliderShape> makeShape(ShapeKind kind,
                                               std::shared_ptr<const ColliderMesh> mesh,
                                               const mat4& transform);

/// Keeps its surface and owner, and shares its triangles.
Collider transformed(const Collider& collider, const mat4& transform);

/// In the collider's space: twelve for a box.
std::vector<Triangle> trianglesOf(const Collider& collider);
/// Fails if it came from readLevel() and has not been given its triangles; see storage.hpp.
void requireTriangles(const Collider& collider);

}  // namespace salt::inline cache
