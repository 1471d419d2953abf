#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "baker/kit/geometry/mesh.hpp"
#include "common/cache/model/model.hpp"

// The form of a mesh that an artist made, whose UVs, skin and shapes must survive whatever is done
// to it. Each stream has an entry for each position, or is empty.
namespace salt::inline kit::geometry {

struct StreamMesh {
    /// What a morph target adds.
    struct Target {
        std::vector<vec3> positions;
        std::vector<vec3> normals;
    };

    std::vector<vec3> positions;
    std::vector<vec3> normals;
    std::vector<vec2> uvs;       ///< from the top left of an image
    std::vector<vec4> colours;   ///< linear
    std::vector<vec4> tangents;  ///< as Primitive::tangents
    std::vector<Influence> influences;
    std::vector<Target> targets;
    std::vector<std::uint32_t> indices;

    std::size_t triangleCount() const { return indices.size() / 3; }
    /// As Mesh::areaNormal.
    vec3 areaNormal(std::size_t first) const;
};

/// Calls `visit` with each stream of `mesh`, and the same stream of `others`.
template <typename Visit, typename First, typename... Others>
void forEachStream(const Visit& visit, First& mesh, Others&... others) {
    visit(mesh.positions, others.positions...);
    visit(mesh.normals, others.normals...);
    visit(mesh.uvs, others.uvs...);
    visit(mesh.colours, others.colours...);
    visit(mesh.tangents, others.tangents...);
    visit(mesh.influences, others.influences...);
    for (std::size_t target = 0; target < mesh.targets.size(); ++target) {
        visit(mesh.targets[target].positions, others.targets[target].positions...);
        visit(mesh.targets[target].normals, others.targets[target].normals...);
    }
}

/// Numbers vertices so that those which are equal in every stream that it is given share a number.
class VertexClasses {
  public:
    explicit VertexClasses(std::size_t vertexCount) : numbers_(vertexCount) {}

    /// An empty stream changes nothing.
    template <typename T>
    void splitBy(const std::vector<T>& stream) {
        if (!stream.empty()) {
            split(stream.data(), sizeof(T));
        }
    }
    std::uint32_t operator[](std::size_t vertex) const { return numbers_[vertex]; }
    std::size_t count() const { return count_; }

  private:
    void split(const void* stream, std::size_t stride);

    std::vector<std::uint32_t> numbers_;
    std::size_t count_ = 1;
};

/// Vertex i of the result is vertex sources[i] of `mesh`, and its indices count from 0 up. So
/// picked(mesh, mesh.indices) gives each corner a vertex of its own.
StreamMesh picked(const StreamMesh& mesh, std::span<const std::uint32_t> sources);
/// With equal vertices shared, unused ones gone, and the rest in the order of their first use.
StreamMesh welded(const StreamMesh& mesh);

/// Morphed by `weights`, and skinned by `joints` if there are any. It has no UVs, and where it
/// lacks a normal that is zero.
Mesh posed(const StreamMesh& mesh, std::span<const float> weights, std::span<const mat4> joints);
bool hasNormals(const Mesh& mesh);

/// With tangents that follow its UVs as `transform` leaves them, averaged by angle as MikkTSpace
/// does. A vertex on the line where UVs are mirrored becomes two. It needs unit normals.
StreamMesh withTangents(const StreamMesh& mesh, const UvTransform& transform);

}  // namespace salt::inline kit::geometry
