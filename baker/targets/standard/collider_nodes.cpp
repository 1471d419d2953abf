#include "baker/targets/standard/collider_nodes.hpp"

#include <fmt/core.h>

#include <cmath>
#include <map>

#include "common/cache/collision/legend.hpp"

namespace salt::targets::standard {
namespace {

constexpr float kThinnest = 1e-4F;  // metres

/// A node of glTF cannot be.
bool isSheared(const mat4& transform) {
    for (int axis = 0; axis < 3; ++axis) {
        const float cosine = glm::dot(glm::normalize(vec3(transform[axis])),
                                      glm::normalize(vec3(transform[(axis + 1) % 3])));
        if (std::abs(cosine) > 1e-5F) {
            return true;
        }
    }
    return false;
}

Value toValue(const ColliderMesh& mesh, const mat4& transform, bool mirrored) {
    Value positions = Value::list();
    for (const vec3 own : mesh.positions) {
        const vec3 position = transformPoint(transform, own);
        for (int axis = 0; axis < 3; ++axis) {
            positions.push(position[axis]);
        }
    }
    Value indices = Value::list();
    for (std::size_t at = 0; at < mesh.indices.size(); ++at) {
        indices.push(mesh.indices[mirrored ? at + 2 - 2 * (at % 3) : at]);
    }
    return Value::table({{"positions", std::move(positions)}, {"indices", std::move(indices)}});
}

class ColliderNodes {
  public:
    /// A box or a slope fills the cube from -1 to 1, as Blender draws an empty of the type Cube.
    Node nodeOf(const Collider& collider) {
        const ColliderShape* shape = collider.shape.get();
        Node node;
        std::string kind(kColliderSwatches.at(static_cast<std::size_t>(kindOf(collider))).name);
        if (shape == nullptr || collider.owner == "the terrain") {
            kind = shape == nullptr ? kind : "terrain";
            node.trs = {.translation = collider.box.centre(),
                        .scale = glm::max(collider.box.size() / 2.0F, kThinnest)};
            node.transform = toMatrix(*node.trs);
        } else if (isSheared(shape->transform)) {
            kind = "mesh";
            node.extras.set("triangles", meshes_.items().size());
            meshes_.push(toValue(*shape->mesh, shape->transform, shape->mirrored));
        } else if (shape->kind == ShapeKind::Triangles) {
            const auto [known, isNew] =
                numbers_.try_emplace(shape->mesh.get(), meshes_.items().size());
            if (isNew) {
                meshes_.push(toValue(*shape->mesh, mat4(1), false));
            }
            node.extras.set("triangles", known->second);
            node.transform = shape->transform;
        } else {
            node.transform =
                shape->transform * scaling({shape->mirrored ? -0.5F : 0.5F, 0.5F, 0.5F});
        }
        node.extras.set("collider", kind);
        return node;
    }

    Value takeMeshes() { return std::move(meshes_); }

  private:
    Value meshes_ = Value::list();
    std::map<const ColliderMesh*, std::size_t> numbers_;  ///< by address, so never iterated
};

}  // namespace

void addColliders(Scene& scene, const std::vector<Collider>& colliders) {
    if (colliders.empty()) {
        return;
    }
    ColliderNodes maker;
    std::vector<Node> nodes;
    for (const Collider& collider : colliders) {
        const std::string& surface =
            surfaceTypeNames().at(static_cast<std::size_t>(collider.surface));
        Node& node = nodes.emplace_back(maker.nodeOf(collider));
        node.name = fmt::format("collider.{}.{}", surface, nodes.size());
        node.extras.set("surface", surface);
    }
    Node group{.name = "colliders"};
    if (Value meshes = maker.takeMeshes(); !meshes.items().empty()) {
        group.extras.set("triangles", std::move(meshes));
    }
    const int parent = scene.addNode(std::move(group));
    for (Node& node : nodes) {
        node.parent = parent;
        scene.addNode(std::move(node));
    }
}

}  // namespace salt::targets::standard
