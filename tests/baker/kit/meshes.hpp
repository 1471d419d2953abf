#pragma once

#include <algorithm>
#include <map>
#include <string>

#include "baker/kit/geometry/contact.hpp"
#include "baker/kit/geometry/lod.hpp"
#include "common/cache/model/model.hpp"

namespace salt::test {

using namespace geometry;

/// All of a model's triangles at one level of detail, in its rest pose.
inline Mesh trianglesOf(const Model& model, float error = 0) {
    const std::vector<mat4> pose = restPose(model);
    Mesh all;
    for (std::size_t node = 0; node < model.nodes.size(); ++node) {
        for (const Primitive& primitive : model.nodes[node].primitives) {
            const Buffer<std::uint32_t>& indices = indicesWithin(primitive, error);
            Mesh mesh{.indices = {indices.begin(), indices.end()}};
            for (const Vertex& vertex : primitive.vertices) {
                mesh.addVertex({vertex.position, vertex.normal, vertex.uv});
            }
            all.append(node == 0 ? mesh : transformed(mesh, pose[node]));
        }
    }
    return all;
}

/// Whether each edge is used as often in one direction as in the other.
inline bool isClosed(const Mesh& mesh) {
    const std::vector<std::uint32_t> welded = weldMap(mesh);
    std::map<std::pair<std::uint32_t, std::uint32_t>, int> balance;
    for (std::size_t index = 0; index < mesh.indices.size(); ++index) {
        const std::uint32_t from = welded[mesh.indices[index]];
        const std::uint32_t to = welded[mesh.indices[index % 3 == 2 ? index - 2 : index + 1]];
        balance[std::minmax(from, to)] += static_cast<int>(from < to) - static_cast<int>(to < from);
    }
    return std::ranges::all_of(balance, [](const auto& edge) { return edge.second == 0; });
}

/// Shares of a mesh's area, and a count of its unusable vertices.
struct Health {
    int badVertices = 0;   ///< not finite, or without a unit normal
    double backward = 0;   ///< wound against its normals
    double stretched = 0;  ///< where a square metre has under a third or over three of UV
};

inline Health healthOf(const Mesh& mesh) {
    Health health;
    for (const MeshVertex& vertex : mesh.vertices) {
        const float sum =
            vertex.position.x + vertex.position.y + vertex.position.z + vertex.uv.x + vertex.uv.y;
        const bool good = std::isfinite(sum) && std::abs(glm::length(vertex.normal) - 1) < 1e-3F;
        health.badVertices += good ? 0 : 1;
    }
    double total = 0;
    for (std::size_t first = 0; first < mesh.indices.size(); first += 3) {
        const MeshVertex& a = mesh.vertices[mesh.indices[first]];
        const MeshVertex& b = mesh.vertices[mesh.indices[first + 1]];
        const MeshVertex& c = mesh.vertices[mesh.indices[first + 2]];
        const vec3 normal = mesh.areaNormal(first);
        const float area = glm::length(normal);
        const float mapped =
            std::abs((b.uv.x - a.uv.x) * (c.uv.y - a.uv.y) - (b.uv.y - a.uv.y) * (c.uv.x - a.uv.x));
        total += area;
        health.backward += glm::dot(normal, a.normal + b.normal + c.normal) < 0 ? area : 0;
        // A chamfer's bevel shares the vertices of two faces, so by design it spans their UV seam.
        const bool bevel = std::min({glm::dot(a.normal, b.normal), glm::dot(b.normal, c.normal),
                                     glm::dot(c.normal, a.normal)}) < 0.1F;
        health.stretched += !bevel && (mapped < area / 3 || mapped > area * 3) ? area : 0;
    }
    health.backward /= total;
    health.stretched /= total;
    return health;
}

inline bool isCovered(const std::vector<Collider>& colliders, vec3 point, float slack = 0) {
    return std::ranges::any_of(colliders, [&](const Collider& collider) {
        if (collider.shape) {
            return geometry::encloses(collider, point) ||
                   geometry::distanceToSurface(collider, point, 1) <= slack;
        }
        return glm::clamp(point, collider.box.min - slack, collider.box.max + slack) == point;
    });
}

}  // namespace salt::test
