#include "baker/import/scene.hpp"

#include <algorithm>
#include <cmath>
#include <glm/gtc/quaternion.hpp>
#include <limits>

#include "common/core/error.hpp"

namespace salt::importer {

using namespace geometry;

const SceneMap& Look::leadingMap() const {
    const auto* found =
        std::ranges::find_if(maps, [](const SceneMap& map) { return map.image >= 0; });
    return found != maps.end() ? *found : maps[0];
}

void Look::dropMap(Slot slot) {
    (*this)[slot] = {};
    colour = slot == Slot::Albedo ? vec4(paint, colour.a) : colour;
    metalness = slot == Slot::Metalness ? 0 : metalness;
    emission = slot == Slot::Emission ? vec3(0) : emission;
}

int Scene::addNode(SceneNode node) {
    if (nodes.size() >= kMostNodes) {
        fail("it has more nodes than the limit of {}", kMostNodes);
    }
    nodes.push_back(std::move(node));
    return static_cast<int>(nodes.size() - 1);
}

int Scene::imageNamed(const std::string& name) {
    const auto found = std::ranges::find_if(images, [&](const SceneImage& image) {
        return image.name == name && image.embedded.empty();
    });
    const auto number = static_cast<int>(found - images.begin());
    if (found == images.end()) {
        images.push_back({name});
    }
    return number;
}

std::vector<mat4> Scene::placedNodes(const mat4& root) const {
    std::vector<mat4> placed;
    placed.reserve(nodes.size());
    for (const SceneNode& node : nodes) {
        placed.push_back((node.parent < 0 ? root : placed[node.parent]) * node.transform);
    }
    return placed;
}

Mesh Scene::placedMesh(const ScenePart& part, const std::vector<mat4>& placed,
                       const StreamMesh* instead) const {
    std::vector<mat4> joints;
    if (part.skin >= 0) {
        const Skin& skin = skins[part.skin];
        for (std::size_t joint = 0; joint < skin.joints.size(); ++joint) {
            joints.push_back(placed[skin.joints[joint]] * skin.inverseBinds[joint]);
        }
    }
    Mesh mesh = posed(instead != nullptr ? *instead : meshes[part.mesh].streams,
                      nodes[part.node].weights, joints);
    return joints.empty() ? transformed(std::move(mesh), placed[part.node]) : mesh;
}

void checkTriangles(std::size_t count) {
    if (count > kMostTriangles) {
        fail("it has {} triangles or more, over the limit of {}", count, kMostTriangles);
    }
}

void addWeight(Influence& influence, std::size_t joint, float weight) {
    if (!(weight > 0) || !std::isfinite(weight)) {
        return;
    }
    if (joint >= std::numeric_limits<std::uint16_t>::max()) {
        fail("a skin has more joints than the limit of 65535");
    }
    int least = 0;
    for (int slot = 0; slot < 4; ++slot) {
        if (influence.weights[slot] > 0 && influence.joints[slot] == joint) {
            influence.weights[slot] += weight;
            return;
        }
        least = influence.weights[slot] < influence.weights[least] ? slot : least;
    }
    if (weight > influence.weights[least]) {
        influence.joints[least] = static_cast<std::uint16_t>(joint);
        influence.weights[least] = weight;
    }
}

bool shareWeights(std::vector<Influence>& influences, std::size_t otherwise) {
    bool anyWithout = false;
    for (Influence& influence : influences) {
        if (influence.weights == vec4(0)) {
            addWeight(influence, otherwise, 1);
            anyWithout = true;
        }
        influence.weights /= glm::dot(influence.weights, vec4(1));
    }
    return anyWithout;
}

void addChannel(AnimationClip& clip, AnimationChannel target, const std::vector<float>& times,
                std::vector<float> values) {
    if (times.empty() || values.empty()) {
        return;
    }
    // Two keys at one time make a jump.
    std::vector<float> rising;
    for (const float time : times) {
        rising.push_back(std::max(time, rising.empty() ? 0 : std::nextafter(rising.back(), 1e30F)));
    }
    for (std::size_t at = 0;
         target.property == AnimatedProperty::Rotation && at + 4 <= values.size(); at += 4) {
        vec4 turn(values[at], values[at + 1], values[at + 2], values[at + 3]);
        turn = glm::dot(turn, turn) > 0 ? glm::normalize(turn) : Trs().rotation;
        std::copy_n(&turn.x, 4, &values[at]);
    }
    target.times = std::move(rising);
    target.values = std::move(values);
    clip.channels.push_back(std::move(target));
}

float hermite(float from, float leaving, float to, float arriving, float share) {
    const float rest = 1 - share;
    return from + (to - from) * share * share * (3 - 2 * share) +
           (leaving * rest - arriving * share) * share * rest;
}

Trs decomposed(const mat4& transform) {
    Trs parts{.translation = transform[3]};
    mat3 axes(1);
    const float side = glm::determinant(mat3(transform)) < 0 ? -1 : 1;
    for (int axis = 0; axis < 3; ++axis) {
        parts.scale[axis] = side * glm::length(vec3(transform[axis]));
        axes[axis] = unitOr(side * vec3(transform[axis]), axes[axis]);
    }
    const glm::quat turn = glm::normalize(glm::quat_cast(axes));
    parts.rotation = {turn.x, turn.y, turn.z, turn.w};
    return parts;
}

}  // namespace salt::importer
