#include "common/cache/model/pose.hpp"

#include <algorithm>
#include <cmath>

#include "common/math/exact.hpp"

namespace salt::inline cache {
namespace {

/// Two neighbouring keys, and how far it is from the first to the second.
struct Between {
    std::span<const float> from;
    std::span<const float> to;
    float share = 0;

    float at(std::size_t index) const { return from[index] + (to[index] - from[index]) * share; }
};

Between keysAround(const AnimationChannel& channel, float seconds) {
    const std::span<const float> times = channel.times;
    const std::size_t width = channel.values.size() / times.size();
    const auto key = [&](std::size_t index) {
        return channel.values.subspan(index * width, width);
    };
    const std::size_t next = std::ranges::upper_bound(times, seconds) - times.begin();
    const std::size_t last = std::max<std::size_t>(next, 1) - 1;
    if (next == 0 || next == times.size() || channel.step) {
        return {key(last), key(last)};
    }
    return {key(last), key(next), (seconds - times[last]) / (times[next] - times[last])};
}

vec4 slerp(const Between& keys) {
    constexpr float kNearlyParallel = 0.9999F;
    const vec4 from(keys.from[0], keys.from[1], keys.from[2], keys.from[3]);
    vec4 to(keys.to[0], keys.to[1], keys.to[2], keys.to[3]);
    to = glm::dot(from, to) < 0 ? -to : to;
    vec2 shares(1 - keys.share, keys.share);
    if (const float cosine = glm::dot(from, to); cosine < kNearlyParallel) {
        const float angle = exact::acos(cosine);
        shares = {exact::sin(shares.x * angle), exact::sin(shares.y * angle)};
    }
    return glm::normalize(from * shares.x + to * shares.y);
}

vec3 unitOr(vec3 direction, vec3 otherwise) {
    const float length = glm::length(direction);
    return length > 0 && std::isfinite(length) ? direction / length : otherwise;
}

bool mirrors(const mat4& transform) {
    return glm::dot(glm::cross(vec3(transform[0]), vec3(transform[1])), vec3(transform[2])) < 0;
}

void morph(std::vector<Vertex>& vertices, const MorphTarget& target, float weight) {
    for (std::size_t index = 0; index < target.positions.size(); ++index) {
        vertices[index].position += target.positions[index] * weight;
    }
    for (std::size_t index = 0; index < target.normals.size(); ++index) {
        vertices[index].normal += target.normals[index] * weight;
    }
}

Primitive deformed(Primitive primitive, std::span<const float> weights,
                   std::span<const mat4> joints) {
    std::vector<Vertex> vertices(primitive.vertices.begin(), primitive.vertices.end());
    std::vector<vec4> tangents(primitive.tangents.begin(), primitive.tangents.end());
    for (std::size_t target = 0; target < primitive.targets.size(); ++target) {
        morph(vertices, primitive.targets[target], weights[target]);
    }
    primitive.bounds = {};
    for (std::size_t index = 0; index < vertices.size(); ++index) {
        Vertex& vertex = vertices[index];
        if (!primitive.influences.empty()) {
            const Influence& influence = primitive.influences[index];
            mat4 blend(0);
            for (int slot = 0; slot < 4; ++slot) {
                blend += joints[influence.joints[slot]] * influence.weights[slot];
            }
            vertex.position = transformPoint(blend, vertex.position);
            vertex.normal = normalMatrix(blend) * vertex.normal;
            if (!tangents.empty()) {
                vec4& tangent = tangents[index];
                tangent = vec4(unitOr(transformDirection(blend, tangent), tangent),
                               mirrors(blend) ? -tangent.w : tangent.w);
            }
        }
        vertex.normal = unitOr(vertex.normal, primitive.vertices[index].normal);
        primitive.bounds.add(vertex.position);
    }
    primitive.vertices = std::move(vertices);
    primitive.tangents = std::move(tangents);
    primitive.influences = {};
    primitive.targets.clear();
    return primitive;
}

}  // namespace

ModelPose poseOf(const Model& model) {
    return poseOf(model, AnimationClip(), 0);
}

void ModelPose::set(const Model& model, const AnimationClip& clip, float seconds) {
    moved.assign(model.nodes.size(), std::nullopt);
    local.clear();
    nodes.clear();
    weights.resize(model.nodes.size());
    for (std::size_t index = 0; index < model.nodes.size(); ++index) {
        weights[index] = model.nodes[index].weights;
    }
    for (const AnimationChannel& channel : clip.channels) {
        const Between keys = keysAround(channel, seconds);
        if (channel.property == AnimatedProperty::Weights) {
            for (std::size_t target = 0; target < keys.from.size(); ++target) {
                weights[channel.node][target] = keys.at(target);
            }
            continue;
        }
        std::optional<Trs>& slot = moved[channel.node];
        Trs& parts = slot ? *slot : slot.emplace(model.nodes[channel.node].trs.value_or(Trs()));
        if (channel.property == AnimatedProperty::Rotation) {
            parts.rotation = slerp(keys);
        } else {
            (channel.property == AnimatedProperty::Scale ? parts.scale : parts.translation) =
                vec3(keys.at(0), keys.at(1), keys.at(2));
        }
    }
    for (std::size_t index = 0; index < model.nodes.size(); ++index) {
        const Node& node = model.nodes[index];
        const std::optional<Trs>& parts = moved[index];
        const mat4& own = local.emplace_back(parts ? toMatrix(*parts) : node.transform);
        nodes.push_back(node.parent < 0 ? own : nodes[node.parent] * own);
    }
}

ModelPose poseOf(const Model& model, const AnimationClip& clip, float seconds) {
    ModelPose pose;
    pose.set(model, clip, seconds);
    return pose;
}

std::vector<mat4> jointMatrices(const Skin& skin, const ModelPose& pose) {
    std::vector<mat4> matrices;
    matrices.reserve(skin.joints.size());
    for (std::size_t joint = 0; joint < skin.joints.size(); ++joint) {
        matrices.push_back(pose.nodes[skin.joints[joint]] * skin.inverseBinds[joint]);
    }
    return matrices;
}

bool isPosable(const Model& model) {
    return !model.skins.empty() || !model.clips.empty() ||
           std::ranges::any_of(model.nodes, [](const Node& node) { return !node.weights.empty(); });
}

Model frozen(const Model& model, const ModelPose& pose) {
    Model rigid{model.nodes, model.materials, model.colliders, model.extras};
    std::vector<std::vector<mat4>> joints;
    joints.reserve(model.skins.size());
    for (const Skin& skin : model.skins) {
        joints.push_back(jointMatrices(skin, pose));
    }
    for (std::size_t index = 0; index < rigid.nodes.size(); ++index) {
        Node& node = rigid.nodes[index];
        for (Primitive& primitive : node.primitives) {
            if (node.skin >= 0) {
                primitive = deformed(primitive, pose.weights[index], joints[node.skin]);
            } else if (!primitive.targets.empty()) {
                primitive = deformed(primitive, pose.weights[index], {});
            }
        }
        node.transform = pose.local[index];
        node.trs.reset();
        node.skin = -1;
        node.weights.clear();
        node.targetNames.clear();
    }
    return rigid;
}

mat3 normalMatrix(const mat4& transform) {
    const mat3 axes(transform);
    const mat3 cofactors(glm::cross(axes[1], axes[2]), glm::cross(axes[2], axes[0]),
                         glm::cross(axes[0], axes[1]));
    return mirrors(transform) ? -cofactors : cofactors;
}

}  // namespace salt::inline cache
