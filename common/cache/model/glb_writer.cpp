#include "common/cache/model/glb.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <glm/matrix.hpp>
#include <map>

#include "common/cache/collision/storage.hpp"
#include "common/cache/model/glb_additions.hpp"
#include "common/cache/model/glb_binary.hpp"
#include "common/cache/model/glb_layout.hpp"
#include "common/cache/model/glb_meshes.hpp"

namespace salt::inline cache {
namespace {

constexpr const char* kInstancingExtension = "EXT_mesh_gpu_instancing";

bool hasTriangles(const Node& node) {
    return std::ranges::any_of(node.primitives,
                               [](const Primitive& each) { return !each.indices.empty(); });
}

bool hasBones(const Node& node) {
    return std::ranges::any_of(node.primitives, [](const Primitive& each) {
        return !each.indices.empty() && !each.bones.empty();
    });
}

Value describeLivery(const Livery& livery) {
    Value value = Value::table({{"texture_shift", livery.textureShift}});
    if (livery.paint) {
        value.set("paint", Value::listOf(*livery.paint));
    }
    return value;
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

void addMembers(Value& table, const Value& members) {
    for (const std::string& key : members.keys()) {
        if (members[key] != Value::list()) {
            table.set(key, members[key]);
        }
    }
}

class Writer {
  public:
    Writer(const Model& model, const GlbAdditions* additions,
           const std::optional<GlbPacking>& packing)
        : model_(model),
          additions_(additions),
          binary_(packing.has_value()),
          meshes_(model, additions, packing, binary_) {}

    Bytes write() { return binary_.finish(document()); }

  private:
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
        if (hasTriangles(node)) {
            entry.set("mesh", meshes_.add(node));
            if (node.skin >= 0 || hasBones(node)) {
                entry.set("skin", node.skin >= 0 ? node.skin : std::ssize(model_.skins));
            }
        }
        if (node.livery != Livery() && additions_ == nullptr) {
            entry.find("extras")->set("livery", describeLivery(node.livery));
        }
        return entry;
    }

    template <typename T>
    std::size_t addColumn(const std::vector<Trs>& places, T Trs::* member, const char* type) {
        std::vector<T> column;
        column.reserve(places.size());
        for (const Trs& place : places) {
            column.push_back(place.*member);
        }
        return binary_.addAccessor({binary_.addView(bytesOf(column))}, places.size(), kFloat, type);
    }

    Value addInstances(const std::vector<Trs>& places) {
        Value attributes = Value::table();
        attributes.set("TRANSLATION", addColumn(places, &Trs::translation, "VEC3"));
        attributes.set("ROTATION", addColumn(places, &Trs::rotation, "VEC4"));
        attributes.set("SCALE", addColumn(places, &Trs::scale, "VEC3"));
        binary_.require(kInstancingExtension);
        return Value::table({{kInstancingExtension, Value::table({{"attributes", attributes}})}});
    }

    Value addSkin(const std::vector<std::size_t>& joints, std::span<const mat4> inverses) {
        const std::size_t matrices = binary_.addAccessor({binary_.addView(bytesOf(inverses))},
                                                         inverses.size(), kFloat, "MAT4");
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
        if (meshes_.joints().empty()) {
            return skins;
        }
        const std::vector<mat4> pose = restPose(model_);
        std::vector<mat4> inverses;
        for (const std::size_t joint : meshes_.joints()) {
            mat4 inverse(glm::inverse(mat3(pose[joint])));
            inverse[3] = vec4(-transformDirection(inverse, pose[joint][3]), 1);
            inverses.push_back(inverse);
        }
        skins.push(addSkin(meshes_.joints(), inverses));
        return skins;
    }

    /// Most channels share their times, and many their values, so equal keys are stored once.
    std::size_t addKeys(const Buffer<float>& keys, int width, bool areTimes) {
        const std::string_view bytes(reinterpret_cast<const char*>(keys.data()), keys.size_bytes());
        const auto [known, isNew] = accessorOfKeys_.try_emplace({areTimes ? 0 : width, bytes});
        if (isNew) {
            Value range = Value::table();
            if (areTimes) {
                range.set("min", Value::list({keys.front()}));
                range.set("max", Value::list({keys.back()}));
            }
            const std::string type = width == 1 ? "SCALAR" : fmt::format("VEC{}", width);
            known->second = binary_.addAccessor(binary_.append("keys", bytesOf(keys), {}),
                                                keys.size() / width, kFloat, type.c_str(), range);
        }
        return known->second;
    }

    Value addClips() {
        constexpr std::array kWidths = {3, 4, 3, 1};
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
                const Value sampler =
                    Value::table({{"input", addKeys(channel.times, 1, true)},
                                  {"output", addKeys(channel.values, kWidths.at(property), false)},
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
        return clips;
    }

    void addAdditions(Value& root) {
        Value images = Value::list();
        for (const GlbImage& image : additions_->images) {
            Value entry = Value::table({{"name", image.name}});
            if (image.png.empty()) {
                entry.set("uri", image.uri);
            } else {
                entry.set("bufferView", binary_.addView(image.png));
                entry.set("mimeType", "image/png");
            }
            images.push(std::move(entry));
        }
        setUnlessEmpty(root, "images", std::move(images));
        root.erase("extras");
        addMembers(root, additions_->members);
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
            if (additions_ != nullptr && additions_->membersOfNode.contains(node)) {
                addMembers(entry, additions_->membersOfNode.at(node));
            }
            if (additions_ != nullptr && additions_->instancesOfNode.contains(node)) {
                entry.set("extensions", addInstances(additions_->instancesOfNode.at(node)));
            }
            nodes.push(std::move(entry));
        }
        Value materials = Value::list();
        for (const Material& material : model_.materials) {
            materials.push(describeMaterial(material));
        }
        Value scene = Value::table();
        setUnlessEmpty(scene, "nodes", std::move(roots));
        Value root =
            Value::table({{"asset", Value::table({{"version", "2.0"}, {"generator", "Saltworks"}})},
                          {"scene", 0},
                          {"scenes", Value::list({scene})},
                          {"extras", Value::table({{"format", kGlbFormat},
                                                   {"colliders", listColliders(model_.colliders)},
                                                   {"model", model_.extras}})}});
        setUnlessEmpty(root, "materials", std::move(materials));
        if (const Bytes triangles = packTriangles(model_.colliders);
            !triangles.empty() && additions_ == nullptr) {
            root.find("extras")->set("collider_triangles", binary_.addView(triangles));
        }
        if (additions_ != nullptr) {
            addAdditions(root);
        }
        setUnlessEmpty(root, "skins", addSkins());
        setUnlessEmpty(root, "animations", addClips());
        setUnlessEmpty(root, "nodes", std::move(nodes));
        setUnlessEmpty(root, "meshes", meshes_.take());
        return root;
    }

    const Model& model_;
    const GlbAdditions* additions_;
    GlbBinary binary_;
    GlbMeshes meshes_;
    std::map<std::pair<int, std::string_view>, std::size_t> accessorOfKeys_;
};

}  // namespace

Bytes writeGlb(const Model& model, const std::optional<GlbPacking>& packing) {
    return Writer(model, nullptr, packing).write();
}

Bytes writeGlb(const Model& model, const GlbAdditions& additions,
               const std::optional<GlbPacking>& packing) {
    return Writer(model, &additions, packing).write();
}

}  // namespace salt::inline cache
