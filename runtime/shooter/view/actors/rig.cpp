#include "runtime/shooter/view/actors/rig.hpp"

#include <algorithm>
#include <glm/matrix.hpp>
#include <utility>

#include "common/core/error.hpp"

namespace salt::shooter::view::actors {

Rig::Rig(const Model& model, std::string file) : file_(std::move(file)), rest_(restPose(model)) {
    for (const Node& node : model.nodes) {
        nodes_.push_back({node.name, node.parent, node.transform, {}, node.extras});
    }
}

int Rig::node(std::string_view name) const {
    const auto found = std::ranges::find(nodes_, name, &Node::name);
    if (found == nodes_.end()) {
        fail("{}: has no node '{}', which the game poses", file_, name);
    }
    return static_cast<int>(found - nodes_.begin());
}

void Pose::set(int node, const mat4& matrix) {
    const std::vector<Node>& nodes = rig_->nodes_;
    matrices_[node] = matrix;
    for (int later = node + 1; later < std::ssize(nodes); ++later) {
        int ancestor = nodes[later].parent;
        while (ancestor > node) {
            ancestor = nodes[ancestor].parent;
        }
        if (ancestor == node) {
            matrices_[later] = matrices_[nodes[later].parent] * nodes[later].transform;
        }
    }
}

mat4 rigidInverse(const mat4& matrix) {
    return mat4(glm::transpose(mat3(matrix))) * translation(-vec3(matrix[3]));
}

}  // namespace salt::shooter::view::actors
