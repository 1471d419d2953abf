#include "baker/kinds/mesh/model_rig.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

namespace salt::kinds::mesh {
namespace {

using namespace importer;

/// Exporters sample every joint in every clip, with a little noise.
bool isNear(float first, float second) {
    return std::abs(first - second) <= 2e-6F * std::max(1.0F, std::abs(first));
}

bool staysAt(const AnimationChannel& channel, std::span<const float> value) {
    for (std::size_t at = 0; at < channel.values.size(); ++at) {
        if (!isNear(channel.values[at], value[at % value.size()])) {
            return false;
        }
    }
    return true;
}

std::span<const float> savedValue(const SceneNode& node, AnimatedProperty property) {
    if (property == AnimatedProperty::Weights || !node.trs) {
        return node.weights;
    }
    if (property == AnimatedProperty::Rotation) {
        return {&node.trs->rotation.x, 4};
    }
    return {property == AnimatedProperty::Scale ? &node.trs->scale.x : &node.trs->translation.x, 3};
}

/// A channel that holds still needs its last key alone.
AnimationChannel shortened(AnimationChannel channel) {
    if (!moves(channel)) {
        const std::size_t width = channel.values.size() / channel.times.size();
        channel.times = std::vector{channel.times.back()};
        channel.values =
            std::vector(channel.values.begin(), channel.values.begin() + std::ptrdiff_t(width));
    }
    return channel;
}

class RigBuilder {
  public:
    explicit RigBuilder(const Scene& scene) : scene_(scene), places_(scene.nodes.size()) {}

    Rig build(const mat4& placement) {
        std::vector<Node>& nodes = rig_.model.nodes;
        nodes.push_back({.name = "root"});
        if (placement != mat4(1)) {
            nodes.push_back({.name = "placement", .parent = 0, .transform = placement});
        }
        addNodes(static_cast<int>(nodes.size() - 1));
        for (const ScenePart& part : scene_.parts) {
            rig_.nodeOfPart.push_back(holderOf(part));
        }
        std::set<std::string> names;
        for (const AnimationClip& clip : scene_.clips) {
            addClip(clip, names);
        }
        return std::move(rig_);
    }

  private:
    /// A node that only holds a skinned mesh is replaced by one without a parent, as in glTF.
    std::vector<bool> replacedNodes() const {
        std::vector<bool> replaced(scene_.nodes.size());
        for (const ScenePart& part : scene_.parts) {
            replaced[part.node] = true;
        }
        for (const ScenePart& part : scene_.parts) {
            replaced[part.node] = replaced[part.node] && part.skin >= 0;
        }
        for (const SceneNode& node : scene_.nodes) {
            if (node.parent >= 0) {
                replaced[node.parent] = false;
            }
        }
        for (const Skin& skin : scene_.skins) {
            for (const std::size_t joint : skin.joints) {
                replaced[joint] = false;
            }
        }
        return replaced;
    }

    void addNodes(int top) {
        const std::vector<bool> replaced = replacedNodes();
        std::vector<mat4> pivots(scene_.nodes.size(), mat4(1));
        for (std::size_t index = 0; index < scene_.nodes.size(); ++index) {
            const SceneNode& node = scene_.nodes[index];
            const int parent = node.parent < 0 ? top : places_[node.parent];
            const mat4 local =
                node.parent < 0 ? node.transform : pivots[node.parent] * node.transform;
            if (node.isPivot) {
                pivots[index] = local;
                places_[index] = parent;
            } else if (replaced[index]) {
                places_[index] = -1;
            } else {
                places_[index] = static_cast<int>(rig_.model.nodes.size());
                rig_.model.nodes.push_back({.name = node.name,
                                            .parent = parent,
                                            .transform = node.trs ? toMatrix(*node.trs) : local,
                                            .trs = node.trs});
            }
        }
    }

    /// The meshes of a character each come with the same skin.
    int skinOf(int number) {
        const auto [known, isNew] = skins_.try_emplace(number);
        if (isNew) {
            Skin skin = scene_.skins[number];
            for (std::size_t& joint : skin.joints) {
                joint = places_[joint];
            }
            std::vector<Skin>& skins = rig_.model.skins;
            const auto same = std::ranges::find_if(skins, [&](const Skin& other) {
                return other.joints == skin.joints &&
                       std::ranges::equal(other.inverseBinds, skin.inverseBinds);
            });
            known->second = static_cast<int>(same - skins.begin());
            if (same == skins.end()) {
                skins.push_back(std::move(skin));
            }
        }
        return known->second;
    }

    std::size_t holderOf(const ScenePart& part) {
        std::vector<Node>& nodes = rig_.model.nodes;
        const SceneNode& source = scene_.nodes[part.node];
        const int skin = part.skin < 0 ? -1 : skinOf(part.skin);
        const auto [holder, isNew] =
            holders_[part.node].try_emplace(skin, skin < 0 ? places_[part.node] : nodes.size());
        if (isNew && skin >= 0) {
            nodes.push_back({.name = source.name, .skin = skin});
        }
        Node& node = nodes[holder->second];
        node.weights = source.weights;
        if (source.targetNames.size() == source.weights.size()) {
            node.targetNames = source.targetNames;
        }
        return holder->second;
    }

    void addClip(const AnimationClip& source, std::set<std::string>& names) {
        AnimationClip clip;
        std::optional<AnimationChannel> longestIdle;
        for (AnimationChannel channel : source.channels) {
            const bool idle =
                staysAt(channel, savedValue(scene_.nodes[channel.node], channel.property));
            std::vector<std::size_t> nodes;
            if (channel.property == AnimatedProperty::Weights) {
                for (const auto& [skin, holder] : holders_[channel.node]) {
                    nodes.push_back(holder);
                }
            } else if (places_[channel.node] >= 0) {
                nodes.push_back(places_[channel.node]);
            }
            channel = shortened(channel);
            for (const std::size_t node : nodes) {
                channel.node = node;
                if (!idle) {
                    clip.channels.push_back(channel);
                } else if (!longestIdle || channel.times.back() > longestIdle->times.back()) {
                    longestIdle = channel;
                }
            }
        }
        // What changes nothing is left out, unless it gives the clip its length.
        if (longestIdle && (clip.channels.empty() || longestIdle->times.back() > clip.duration())) {
            clip.channels.push_back(*longestIdle);
        }
        if (clip.channels.empty()) {
            return;
        }
        const std::string name = source.name.empty() ? "clip" : source.name;
        clip.name = name;
        for (std::size_t number = names.size() + 1; !names.insert(clip.name).second; ++number) {
            clip.name = name + ' ' + std::to_string(number);
        }
        rig_.model.clips.push_back(std::move(clip));
    }

    const Scene& scene_;
    Rig rig_;
    std::vector<int> places_;  ///< of each of the scene's nodes; for a pivot, that of its parent
    std::map<int, int> skins_;
    std::map<std::size_t, std::map<int, std::size_t>> holders_;  ///< by the scene's node, and skin
};

}  // namespace

Rig rigOf(const Scene& scene, const mat4& placement) {
    return RigBuilder(scene).build(placement);
}

bool moves(const AnimationChannel& channel) {
    return !staysAt(channel, channel.values.first(channel.values.size() / channel.times.size()));
}

}  // namespace salt::kinds::mesh
