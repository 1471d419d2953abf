#include "common/cache/model/glb.hpp"

#include <algorithm>
#include <array>
#include <cstddef>
#include <glm/matrix.hpp>
#include <limits>
#include <map>

#include "common/cache/model/glb_additions.hpp"
#include "common/cache/model/glb_layout.hpp"
#include "common/core/error.hpp"
#include "common/core/json.hpp"

namespace salt::inline cache {
namespace {

constexpr int kUnsignedByte = 5121;
constexpr int kFloat = 5126;
constexpr int kVertexTarget = 34962;
constexpr int kIndexTarget = 34963;

template <typename T>
void append(Bytes& bytes, const T* items, std::size_t count) {
    const auto* first = reinterpret_cast<const std::uint8_t*>(items);
    bytes.insert(bytes.end(), first, first + count * sizeof(T));
}

std::size_t padded(std::size_t size) {
    return (size + 3) / 4 * 4;
}

std::size_t pushed(Value& list, Value item) {
    list.push(std::move(item));
    return list.items().size() - 1;
}

/// glTF forbids empty lists.
void setUnlessEmpty(Value& table, std::string_view key, Value list) {
    if (!list.items().empty()) {
        table.set(key, std::move(list));
    }
}

bool hasTriangles(const Node& node) {
    return std::ranges::any_of(node.primitives,
                               [](const Primitive& each) { return !each.indices.empty(); });
}

Value describeMaterial(const Material& material) {
    const bool cutout = material.alphaMode == AlphaMode::Cutout;
    const bool opaque = material.alphaMode == AlphaMode::Opaque;
    Value textures = Value::table();
    if (!material.maps.empty()) {
        for (const char* map : {"albedo", "orm", "normal"}) {
            textures.set(map, fmt::format("{}/{}.ktx2", material.maps, map));
        }
    }
    // With no map to multiply it, a metalness of 1 would turn everything to metal in a viewer.
    const float metalness = material.maps.empty() ? material.metalness : 0;
    const float opacity = material.imported ? material.imported->opacity : 1;
    Value entry = Value::table(
        {{"name", material.name},
         {"pbrMetallicRoughness",
          Value::table({{"baseColorFactor", glm::clamp(vec4(material.colour, opacity), 0.0F, 1.0F)},
                        {"metallicFactor", glm::clamp(metalness, 0.0F, 1.0F)},
                        {"roughnessFactor", glm::clamp(material.roughness, 0.0F, 1.0F)}})},
         {"emissiveFactor", glm::clamp(material.emission, 0.0F, 1.0F)},
         {"alphaMode", opaque ? "OPAQUE" : (cutout ? "MASK" : "BLEND")},
         {"doubleSided", material.doubleSided},
         {"extras", Value::table({{"material", toValue(material)}, {"textures", textures}})}});
    if (material.imported && cutout) {
        entry.set("alphaCutoff", std::max(material.imported->alphaCutoff, 0.0F));
    }
    return entry;
}

class Writer {
  public:
    Writer(const Model& model, const GlbAdditions* additions)
        : model_(model), additions_(additions) {
        findJoints();
    }

    Bytes write() {
        std::string json = toJson(document());
        json.resize(padded(json.size()), ' ');
        const std::size_t size = sizeof(GlbHeader) + json.size() +
                                 (binary_.empty() ? 0 : sizeof(GlbBinaryHeader) + binary_.size());
        if (size > std::numeric_limits<std::uint32_t>::max()) {
            fail("the model takes {} bytes, over the 4 GiB that a .glb can hold", size);
        }
        const GlbHeader header{.fileBytes = static_cast<std::uint32_t>(size),
                               .jsonBytes = static_cast<std::uint32_t>(json.size())};
        Bytes bytes;
        bytes.reserve(size);
        append(bytes, &header, 1);
        append(bytes, json.data(), json.size());
        if (!binary_.empty()) {
            const GlbBinaryHeader binaryHeader{static_cast<std::uint32_t>(binary_.size())};
            append(bytes, &binaryHeader, 1);
            append(bytes, binary_.data(), binary_.size());
        }
        return bytes;
    }

  private:
    /// The skin's joints are the nodes that move a vertex, and their ancestors.
    void findJoints() {
        std::vector<bool> isJoint(model_.nodes.size());
        for (const Node& node : model_.nodes) {
            for (const Primitive& primitive : node.primitives) {
                for (const std::uint8_t bone : primitive.bones) {
                    for (int at = bone; at >= 0 && !isJoint.at(at); at = model_.nodes[at].parent) {
                        isJoint[at] = true;
                    }
                }
            }
        }
        for (std::size_t node = 0; node < isJoint.size(); ++node) {
            if (isJoint[node]) {
                jointOfNode_.at(node) = static_cast<std::uint8_t>(joints_.size());
                joints_.push_back(node);
            }
        }
    }

    /// Makes a buffer view of all that was appended since `start`.
    std::size_t endView(std::size_t start, int target = 0, std::size_t stride = 0) {
        Value view = Value::table(
            {{"buffer", 0}, {"byteOffset", start}, {"byteLength", binary_.size() - start}});
        if (target != 0) {
            view.set("target", target);
        }
        if (stride != 0) {
            view.set("byteStride", stride);
        }
        binary_.resize(padded(binary_.size()));
        return pushed(views_, std::move(view));
    }

    template <typename Items>
    std::size_t addView(const Items& items, int target = 0, std::size_t stride = 0) {
        const std::size_t start = binary_.size();
        append(binary_, items.data(), items.size());
        return endView(start, target, stride);
    }

    std::size_t addAccessor(std::size_t view, std::size_t offset, std::size_t count, int component,
                            const char* type, Value accessor = Value::table()) {
        accessor.set("bufferView", view);
        accessor.set("byteOffset", offset);
        accessor.set("count", count);
        accessor.set("componentType", component);
        accessor.set("type", type);
        return pushed(accessors_, std::move(accessor));
    }

    std::size_t addUnitBytes(std::size_t view, std::size_t offset, std::size_t count) {
        return addAccessor(view, offset, count, kUnsignedByte, "VEC4",
                           Value::table({{"normalized", true}}));
    }

    Value addVertices(const Primitive& primitive) {
        Bounds bounds;
        for (const Vertex& vertex : primitive.vertices) {
            bounds.add(vertex.position);
        }
        const std::size_t count = primitive.vertices.size();
        const std::size_t view = addView(primitive.vertices, kVertexTarget, sizeof(Vertex));
        Value attributes = Value::table();
        attributes.set("POSITION",
                       addAccessor(view, offsetof(Vertex, position), count, kFloat, "VEC3",
                                   Value::table({{"min", bounds.min}, {"max", bounds.max}})));
        attributes.set("NORMAL",
                       addAccessor(view, offsetof(Vertex, normal), count, kFloat, "VEC3"));
        attributes.set("TEXCOORD_0",
                       addAccessor(view, offsetof(Vertex, uv), count, kFloat, "VEC2"));
        attributes.set("COLOR_0", addUnitBytes(view, offsetof(Vertex, colour), count));
        if (additions_ == nullptr) {
            attributes.set("_PAINT", addUnitBytes(view, offsetof(Vertex, paint), count));
        }
        const Buffer<vec4> tangents = primitive.tangents.empty() && additions_ != nullptr
                                          ? Buffer<vec4>(additions_->tangents(primitive))
                                          : primitive.tangents;
        if (!tangents.empty()) {
            attributes.set("TANGENT",
                           addAccessor(addView(tangents, kVertexTarget), 0, count, kFloat, "VEC4"));
        }
        if (!primitive.influences.empty()) {
            const std::size_t both =
                addView(primitive.influences, kVertexTarget, sizeof(Influence));
            attributes.set("JOINTS_0", addAccessor(both, 0, count, kUnsignedShort, "VEC4"));
            attributes.set("WEIGHTS_0",
                           addAccessor(both, offsetof(Influence, weights), count, kFloat, "VEC4"));
        }
        if (!primitive.bones.empty()) {
            std::vector<Rgba8> joints;
            for (const std::uint8_t bone : primitive.bones) {
                joints.push_back({jointOfNode_[bone], 0, 0, 0});
            }
            const std::vector<Rgba8> weights(count, {255, 0, 0, 0});
            attributes.set("JOINTS_0", addAccessor(addView(joints, kVertexTarget), 0, count,
                                                   kUnsignedByte, "VEC4"));
            attributes.set("WEIGHTS_0", addUnitBytes(addView(weights, kVertexTarget), 0, count));
        }
        return attributes;
    }

    std::size_t addOffsets(const Buffer<vec3>& offsets) {
        Bounds bounds;
        for (const vec3& offset : offsets) {
            bounds.add(offset);
        }
        return addAccessor(addView(offsets, kVertexTarget), 0, offsets.size(), kFloat, "VEC3",
                           Value::table({{"min", bounds.min}, {"max", bounds.max}}));
    }

    Value addTargets(const Primitive& primitive) {
        Value targets = Value::list();
        for (const MorphTarget& target : primitive.targets) {
            Value entry = Value::table({{"POSITION", addOffsets(target.positions)}});
            if (!target.normals.empty()) {
                entry.set("NORMAL", addOffsets(target.normals));
            }
            targets.push(std::move(entry));
        }
        return targets;
    }

    void appendIndices(const Buffer<std::uint32_t>& indices, bool narrow) {
        if (narrow) {
            const std::vector<std::uint16_t> words(indices.begin(), indices.end());
            append(binary_, words.data(), words.size());
        } else {
            append(binary_, indices.data(), indices.size());
        }
    }

    Value addPrimitive(const Primitive& primitive) {
        Value attributes = addVertices(primitive);
        const std::size_t start = binary_.size();
        // glTF reserves the index 65,535.
        const bool narrow = primitive.vertices.size() <= std::numeric_limits<std::uint16_t>::max();
        appendIndices(primitive.indices, narrow);
        Value lods = Value::list();
        for (const Lod& lod : primitive.lods) {
            appendIndices(lod.indices, narrow);
            lods.push(Value::table({{"count", lod.indices.size()}, {"error", lod.error}}));
        }
        const std::size_t indices =
            addAccessor(endView(start, kIndexTarget), 0, primitive.indices.size(),
                        narrow ? kUnsignedShort : kUnsignedInt, "SCALAR");
        Value extras = Value::table({{"casts_shadow", primitive.castsShadow},
                                     {"paintable", primitive.paintable},
                                     {"lods", lods}});
        if (!primitive.bones.empty()) {
            extras.set("bones", addView(primitive.bones));
        }
        Value entry = Value::table({{"attributes", attributes},
                                    {"indices", indices},
                                    {"material", primitive.material},
                                    {"extras", extras}});
        setUnlessEmpty(entry, "targets", addTargets(primitive));
        return entry;
    }

    Value addNode(const Node& node, Value children) {
        Value entry = Value::table({{"name", node.name}, {"extras", node.extras}});
        setUnlessEmpty(entry, "children", std::move(children));
        if (node.trs) {
            entry.set("translation", node.trs->translation);
            entry.set("rotation", node.trs->rotation);
            entry.set("scale", node.trs->scale);
        } else if (node.transform != mat4(1)) {
            entry.set("matrix",
                      Value::listOf(std::bit_cast<std::array<float, 16>>(node.transform)));
        }
        Value primitives = Value::list();
        for (const Primitive& primitive : node.primitives) {
            if (!primitive.indices.empty()) {
                primitives.push(addPrimitive(primitive));
                if (!primitive.bones.empty()) {
                    entry.set("skin", model_.skins.size());
                }
            }
        }
        if (!primitives.items().empty()) {
            Value mesh = Value::table({{"name", node.name}, {"primitives", primitives}});
            setUnlessEmpty(mesh, "weights", Value::listOf(node.weights));
            if (!node.targetNames.empty()) {
                mesh.set("extras",
                         Value::table({{"targetNames", Value::listOf(node.targetNames)}}));
            }
            entry.set("mesh", pushed(meshes_, std::move(mesh)));
            if (node.skin >= 0) {
                entry.set("skin", node.skin);
            }
        }
        return entry;
    }

    Value addSkin(const std::vector<std::size_t>& joints, std::span<const mat4> inverses) {
        const std::size_t matrices =
            addAccessor(addView(inverses), 0, inverses.size(), kFloat, "MAT4");
        return Value::table({{"joints", Value::listOf(joints)}, {"inverseBindMatrices", matrices}});
    }

    /// The skin that stands for `bones` comes last, and alone has no name.
    Value addSkins() {
        Value skins = Value::list();
        for (const Skin& skin : model_.skins) {
            Value entry = addSkin(skin.joints, skin.inverseBinds);
            entry.set("name", skin.name);
            skins.push(std::move(entry));
        }
        if (joints_.empty()) {
            return skins;
        }
        const std::vector<mat4> pose = restPose(model_);
        std::vector<mat4> inverses;
        for (const std::size_t joint : joints_) {
            mat4 inverse(glm::inverse(mat3(pose[joint])));
            inverse[3] = vec4(-transformDirection(inverse, pose[joint][3]), 1);
            inverses.push_back(inverse);
        }
        skins.push(addSkin(joints_, inverses));
        return skins;
    }

    /// Appends to the view that is open since `start`. Most channels share their times, and many
    /// their values, so equal keys are stored once.
    std::size_t addKeys(std::size_t start, const Buffer<float>& keys, int width, bool areTimes) {
        const std::string_view bytes(reinterpret_cast<const char*>(keys.data()), keys.size_bytes());
        const auto [known, isNew] = accessorOfKeys_.try_emplace({areTimes ? 0 : width, bytes});
        if (isNew) {
            Value range = Value::table();
            if (areTimes) {
                range.set("min", Value::list({keys.front()}));
                range.set("max", Value::list({keys.back()}));
            }
            const std::string type = width == 1 ? "SCALAR" : fmt::format("VEC{}", width);
            known->second = addAccessor(views_.items().size(), binary_.size() - start,
                                        keys.size() / width, kFloat, type.c_str(), range);
            append(binary_, keys.data(), keys.size());
        }
        return known->second;
    }

    Value addClips() {
        constexpr std::array kWidths = {3, 4, 3, 1};
        const std::size_t start = binary_.size();
        Value clips = Value::list();
        for (const AnimationClip& clip : model_.clips) {
            Value samplers = Value::list();
            Value channels = Value::list();
            for (const AnimationChannel& channel : clip.channels) {
                if (channel.property == AnimatedProperty::Weights &&
                    !hasTriangles(model_.nodes.at(channel.node))) {
                    continue;
                }
                const auto property = static_cast<std::size_t>(channel.property);
                const Value sampler = Value::table(
                    {{"input", addKeys(start, channel.times, 1, true)},
                     {"output", addKeys(start, channel.values, kWidths.at(property), false)},
                     {"interpolation", channel.step ? "STEP" : "LINEAR"}});
                const Value target =
                    Value::table({{"node", channel.node}, {"path", kChannelPaths.at(property)}});
                channels.push(
                    Value::table({{"sampler", pushed(samplers, sampler)}, {"target", target}}));
            }
            if (!channels.items().empty()) {
                clips.push(Value::table(
                    {{"name", clip.name}, {"samplers", samplers}, {"channels", channels}}));
            }
        }
        if (!clips.items().empty()) {
            endView(start);
        }
        return clips;
    }

    void addAdditions(Value& root) {
        Value images = Value::list();
        for (const Bytes& png : additions_->pngs) {
            images.push(Value::table({{"bufferView", addView(png)}, {"mimeType", "image/png"}}));
        }
        setUnlessEmpty(root, "images", std::move(images));
        root.erase("extras");
        for (const std::string& key : additions_->members.keys()) {
            setUnlessEmpty(root, key, additions_->members[key]);
        }
    }

    Value document() {
        Value roots = Value::list();
        std::vector<Value> children(model_.nodes.size(), Value::list());
        for (std::size_t node = 0; node < model_.nodes.size(); ++node) {
            const int parent = model_.nodes[node].parent;
            (parent < 0 ? roots : children.at(parent)).push(node);
        }
        Value nodes = Value::list();
        for (std::size_t node = 0; node < model_.nodes.size(); ++node) {
            Value entry = addNode(model_.nodes[node], std::move(children[node]));
            if (additions_ != nullptr && additions_->cameraOfNode.contains(node)) {
                entry.set("camera", additions_->cameraOfNode.at(node));
            }
            nodes.push(std::move(entry));
        }
        Value materials = Value::list();
        for (const Material& material : model_.materials) {
            materials.push(describeMaterial(material));
        }
        Value colliders = Value::list();
        for (const Collider& collider : model_.colliders) {
            colliders.push(toValue(collider));
        }
        Value scene = Value::table();
        setUnlessEmpty(scene, "nodes", std::move(roots));
        Value root =
            Value::table({{"asset", Value::table({{"version", "2.0"}, {"generator", "Saltworks"}})},
                          {"scene", 0},
                          {"scenes", Value::list({scene})},
                          {"extras", Value::table({{"format", kGlbFormat},
                                                   {"colliders", colliders},
                                                   {"model", model_.extras}})}});
        setUnlessEmpty(root, "materials", std::move(materials));
        if (additions_ != nullptr) {
            addAdditions(root);
        }
        setUnlessEmpty(root, "skins", addSkins());
        setUnlessEmpty(root, "animations", addClips());
        if (!binary_.empty()) {
            root.set("buffers", Value::list({Value::table({{"byteLength", binary_.size()}})}));
        }
        setUnlessEmpty(root, "nodes", std::move(nodes));
        setUnlessEmpty(root, "meshes", std::move(meshes_));
        setUnlessEmpty(root, "accessors", std::move(accessors_));
        setUnlessEmpty(root, "bufferViews", std::move(views_));
        return root;
    }

    const Model& model_;
    const GlbAdditions* additions_;
    std::vector<std::size_t> joints_;
    std::array<std::uint8_t, 256> jointOfNode_{};
    std::map<std::pair<int, std::string_view>, std::size_t> accessorOfKeys_;
    Bytes binary_;
    Value views_ = Value::list();
    Value accessors_ = Value::list();
    Value meshes_ = Value::list();
};

}  // namespace

Bytes writeGlb(const Model& model) {
    return Writer(model, nullptr).write();
}

Bytes writeGlb(const Model& model, const GlbAdditions& additions) {
    return Writer(model, &additions).write();
}

}  // namespace salt::inline cache
