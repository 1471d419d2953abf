#include "common/cache/model/model.hpp"

#include "common/cache/model/pose.hpp"

namespace salt::inline cache {

std::vector<mat4> restPose(const Model& model) {
    std::vector<mat4> pose;
    for (const Node& node : model.nodes) {
        pose.push_back(node.parent < 0 ? node.transform : pose[node.parent] * node.transform);
    }
    return pose;
}

Bounds boundsOf(const Model& model) {
    if (isPosable(model)) {
        return boundsOf(frozen(model, poseOf(model)));
    }
    const std::vector<mat4> pose = restPose(model);
    Bounds bounds;
    for (std::size_t node = 0; node < pose.size(); ++node) {
        for (const Primitive& primitive : model.nodes[node].primitives) {
            bounds.add(transformBounds(pose[node], primitive.bounds));
        }
    }
    return bounds;
}

}  // namespace salt::inline cache
