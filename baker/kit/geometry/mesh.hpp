#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "common/math/transform.hpp"

// The geometry kit's working form, and what can be done to any mesh. Triangles wind anticlockwise
// seen from outside. UVs are in metres, and on upright faces v runs downward, as rust does.
namespace salt::inline kit::geometry {

struct MeshVertex {
    vec3 position{0};
    vec3 normal{0, 1, 0};
    vec2 uv{0};
    vec3 colour{1};  ///< linear; multiplies the albedo, and may go up to 4
};

struct Mesh {
    std::vector<MeshVertex> vertices;
    std::vector<std::uint32_t> indices;

    std::uint32_t addVertex(const MeshVertex& vertex);
    /// Leaves out a triangle with no area, such as one at a lathe's pole.
    void addTriangle(std::uint32_t first, std::uint32_t second, std::uint32_t third);
    void addQuad(std::uint32_t first, std::uint32_t second, std::uint32_t third,
                 std::uint32_t fourth);
    /// A flat convex face with vertices of its own, box-projected.
    void addFace(const std::vector<vec3>& corners);
    /// Joins the last `columns` x `rows` vertices, added row by row. The front is the side from
    /// which columns run to the right and rows upward.
    void joinGrid(int columns, int rows);
    void append(const Mesh& other);

    std::size_t triangleCount() const { return indices.size() / 3; }
    /// The normal of the triangle that starts at indices[first], as long as twice its area.
    vec3 areaNormal(std::size_t first) const;
    Bounds bounds() const;
    /// Of a closed mesh; negative if it is inside out.
    float volume() const;
};

/// `vector` at unit length, or `fallback` if it has none.
vec3 unitOr(vec3 vector, vec3 fallback);

/// `count` positions, centred on 0, whose first and last are `span` apart.
std::vector<float> spreadEvenly(int count, float span);

/// A mirroring matrix keeps the outside out. UVs do not change.
Mesh transformed(Mesh mesh, const mat4& matrix);
Mesh moved(Mesh mesh, vec3 offset);
/// Inside out.
Mesh flipped(Mesh mesh);
/// With a back to every face.
Mesh twoSided(Mesh mesh);
Mesh recoloured(Mesh mesh, const std::function<vec3(const MeshVertex&)>& multiplier);

/// The projection along the dominant axis of `normal`.
vec2 boxUv(vec3 position, vec3 normal);
/// Projects each triangle along its own dominant axis, splitting vertices where those differ.
Mesh boxProjected(const Mesh& mesh);
/// The same, turned so that u runs along the mesh's longest side, as the grain of a board does.
Mesh grainProjected(const Mesh& mesh);

/// For each point, the index of the first one in the same cell of a 0.5 mm grid.
std::vector<std::uint32_t> weldMap(const std::vector<vec3>& points);
std::vector<std::uint32_t> weldMap(const Mesh& mesh);
/// Smooth normals, shared by vertices that weldMap joins, so that UV seams do not show.
Mesh weldedNormals(Mesh mesh);
/// The same, but edges that bend by more than `creaseAngle` stay hard.
Mesh creasedNormals(const Mesh& mesh, float creaseAngle);

/// Cuts the triangles that cross the plane dot(position, normal) = offset. The shape is the same,
/// with a new line of vertices to carry colour.
Mesh slicedAt(const Mesh& mesh, vec3 normal, float offset);
/// What lies behind that plane, left open.
Mesh clippedAt(const Mesh& mesh, vec3 normal, float offset);

}  // namespace salt::inline kit::geometry
