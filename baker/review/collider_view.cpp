#include "baker/review/collider_view.hpp"

#include <fmt/core.h>

#include "baker/kit/geometry/mesh.hpp"
#include "common/cache/collision/legend.hpp"
#include "common/cache/collision/pieces.hpp"
#include "common/core/text.hpp"
#include "common/image/colour.hpp"

namespace salt::review {

std::string describeColliders(std::span<const Collider> colliders) {
    constexpr std::array kPlurals = {"boxes", "slopes", "meshes"};
    std::array<std::size_t, kPlurals.size()> counts{};
    std::size_t triangles = 0;
    for (const Collider& collider : colliders) {
        ++counts[static_cast<std::size_t>(kindOf(collider))];
        triangles += kindOf(collider) == ShapeKind::Triangles && collider.shape->mesh
                         ? collider.shape->mesh->size()
                         : 0;
    }
    std::vector<std::string> parts;
    for (std::size_t kind = 0; kind < counts.size(); ++kind) {
        if (counts[kind] > 0) {
            parts.push_back(
                fmt::format("{} {}", counts[kind],
                            counts[kind] == 1 ? kColliderSwatches[kind].name : kPlurals[kind]));
        }
    }
    return parts.empty() ? "none"
                         : join(parts, ", ") +
                               (triangles > 0 ? fmt::format(" of {} triangles", triangles) : "");
}

Model modelOfColliders(std::span<const Collider> colliders) {
    std::vector<Vertex> vertices;
    std::vector<std::uint32_t> indices;
    Primitive faces;
    for (const Collider& collider : colliders) {
        for (const Triangle& triangle : trianglesOf(collider)) {
            const vec3 normal = geometry::unitOr(
                glm::cross(triangle[1] - triangle[0], triangle[2] - triangle[0]), {1, 0, 0});
            const bool isFloor = glm::length(vec2(normal.x, normal.z)) <= kSteepestSlope * normal.y;
            const vec3 colour = isFloor ? kReachable.colour : colourOf(collider);
            for (const vec3 corner : triangle) {
                indices.push_back(static_cast<std::uint32_t>(vertices.size()));
                vertices.push_back({corner,
                                    normal,
                                    vec2(0),
                                    {255, 255, 255, 255},
                                    {toByte(colour.r), toByte(colour.g), toByte(colour.b), 0}});
                faces.bounds.add(corner);
            }
        }
    }
    faces.vertices = std::move(vertices);
    faces.indices = std::move(indices);
    return {
        .nodes = {{.name = "colliders", .primitives = {faces}}},
        .materials = {{.colour = vec3(0.7F), .roughness = 1, .metalness = 0, .doubleSided = true}}};
}

}  // namespace salt::review
