#include "baker/targets/standard/scene.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <tuple>

namespace salt::targets::standard {
namespace {

constexpr const char* kLightsExtension = "KHR_lights_punctual";
constexpr const char* kBasisExtension = "KHR_texture_basisu";

/// Turns one model's primitives into glTF's, each only once however many nodes show it.
class Dresser {
  public:
    Dresser(const Model& model, Materials& materials) : model_(model), materials_(materials) {}

    Node dressed(const Node& node) {
        Node result = node;
        result.primitives.clear();
        result.livery = {};
        std::optional<std::uint32_t> livery;
        if (const auto& paint = node.livery.paint) {
            livery = (*paint)[0] << 16 | (*paint)[1] << 8 | (*paint)[2];
        }
        for (const Primitive& primitive : node.primitives) {
            for (const Piece& piece : piecesFor(primitive)) {
                Primitive& shown = result.primitives.emplace_back(piece.primitive);
                shown.castsShadow = primitive.castsShadow;
                shown.material =
                    materialFor(primitive.material, piece,
                                primitive.paintable ? livery.value_or(piece.paint) : piece.paint);
            }
        }
        if (livery && std::ranges::any_of(node.primitives, &Primitive::paintable)) {
            result.mesh =
                fmt::format("{}_{:06x}", node.mesh.empty() ? node.name : node.mesh, *livery);
        }
        return result;
    }

  private:
    const std::vector<Piece>& piecesFor(const Primitive& primitive) {
        const auto [known, isNew] =
            pieces_.try_emplace({primitive.vertices.data(), primitive.indices.data(),
                                 primitive.indices.size(), primitive.material});
        if (isNew) {
            const Material& material = model_.materials[primitive.material];
            const bool hasPaints = hasSeveralPaints(primitive);
            known->second =
                piecesOf(primitive, {materials_.uvTransformOf(material),
                                     hasPaints && materials_.takesPaint(material),
                                     materials_.hasNormalMap(material), material.sway.has_value()});
        }
        return known->second;
    }

    std::size_t materialFor(std::size_t material, const Piece& piece, std::uint32_t paint) {
        const auto [known, isNew] = painted_.try_emplace({&piece, paint});
        if (isNew) {
            known->second = materials_.add(model_.materials[material], paint, piece.shade);
        }
        return known->second;
    }

    const Model& model_;
    Materials& materials_;
    // These are keyed by addresses, so they are never iterated.
    std::map<std::tuple<const void*, const void*, std::size_t, std::size_t>, std::vector<Piece>>
        pieces_;
    std::map<std::pair<const Piece*, std::uint32_t>, std::size_t> painted_;
};

Value describeSampler(const MapSampler& sampler) {
    // OpenGL's numbers.
    constexpr std::array kWraps = {10497, 33071, 33648};
    constexpr int kNearest = 9728;
    constexpr int kLinear = 9729;
    constexpr int kTrilinear = 9987;
    return Value::table({{"magFilter", sampler.nearest ? kNearest : kLinear},
                         {"minFilter", kTrilinear},
                         {"wrapS", kWraps.at(static_cast<std::size_t>(sampler.wrapU))},
                         {"wrapT", kWraps.at(static_cast<std::size_t>(sampler.wrapV))}});
}

std::string uriOf(std::string_view path) {
    std::string uri;
    for (const std::uint8_t letter : asBytes(path)) {
        const bool isSafe =
            letter < 128 &&
            (std::isalnum(letter) != 0 ||
             std::string_view("/-._").find(static_cast<char>(letter)) != std::string_view::npos);
        uri += isSafe ? std::string(1, static_cast<char>(letter)) : fmt::format("%{:02X}", letter);
    }
    return uri;
}

/// "hull_albedo", for programs that show it.
std::string imageNameOf(std::string path) {
    path.erase(path.rfind('.'));
    if (const std::size_t slash = path.rfind('/'); slash != std::string::npos) {
        path[slash] = '_';
    }
    return path.substr(path.rfind('/') + 1);
}

}  // namespace

void Scene::add(const Model& model, int parent) {
    const auto offset = static_cast<int>(model_.nodes.size());
    Dresser dresser(model, materials_);
    for (const Node& node : model.nodes) {
        Node& copy = model_.nodes.emplace_back(dresser.dressed(node));
        copy.parent = node.parent < 0 ? parent : node.parent + offset;
        copy.skin = node.skin < 0 ? -1 : node.skin + static_cast<int>(model_.skins.size());
    }
    for (const Skin& skin : model.skins) {
        for (std::size_t& joint : model_.skins.emplace_back(skin).joints) {
            joint += offset;
        }
    }
    for (const AnimationClip& clip : model.clips) {
        for (AnimationChannel& channel : model_.clips.emplace_back(clip).channels) {
            channel.node += offset;
        }
    }
}

void Scene::addInstanced(const Model& model, int parent) {
    Dresser dresser(model, materials_);
    // Keyed by an address, so never iterated.
    std::map<std::tuple<const void*, bool, decltype(Livery::paint)>, std::size_t> nodeOf;
    for (const Node& node : model.nodes) {
        const Primitive& first = node.primitives.at(0);
        const auto [known, isNew] = nodeOf.try_emplace(
            {first.vertices.data(), first.castsShadow, node.livery.paint}, model_.nodes.size());
        if (isNew) {
            const Node dressed = dresser.dressed(node);
            addNode({.name = dressed.mesh + "_scattered",
                     .parent = parent,
                     .primitives = dressed.primitives,
                     .mesh = dressed.mesh});
        }
        additions_.instancesOfNode[known->second].push_back(node.trs.value_or(Trs()));
    }
}

int Scene::addNode(Node node) {
    model_.nodes.push_back(std::move(node));
    return static_cast<int>(model_.nodes.size()) - 1;
}

void Scene::addCamera(Node node, Value camera) {
    additions_.membersOfNode[addNode(std::move(node))] =
        Value::table({{"camera", cameras_.items().size()}});
    cameras_.push(std::move(camera));
}

void Scene::addLight(Node node, Value light) {
    const Value use = Value::table({{"light", lights_.items().size()}});
    additions_.membersOfNode[addNode(std::move(node))] =
        Value::table({{"extensions", Value::table({{kLightsExtension, use}})}});
    lights_.push(std::move(light));
}

void Scene::instanceOnGpu() {
    const auto isBlended = [&](const Primitive& primitive) {
        const Value* mode = materials_.described().items()[primitive.material].find("alphaMode");
        return mode != nullptr && mode->text() == "BLEND";
    };
    using Look = std::vector<std::tuple<const void*, std::size_t, bool>>;
    std::map<Look, std::size_t> batchOf;  // keyed by addresses, so never iterated
    std::vector<std::vector<std::size_t>> batches;
    for (std::size_t index = 0; index < model_.nodes.size(); ++index) {
        const Node& node = model_.nodes[index];
        // Programs sort blended triangles by their node.
        if (node.primitives.empty() || node.parent >= 0 || !node.trs || node.extras.has("motion") ||
            std::ranges::any_of(node.primitives, isBlended)) {
            continue;
        }
        Look look;
        for (const Primitive& primitive : node.primitives) {
            look.emplace_back(primitive.vertices.data(), primitive.material, primitive.castsShadow);
        }
        const std::size_t batch = batchOf.try_emplace(look, batches.size()).first->second;
        batches.resize(batchOf.size());
        batches[batch].push_back(index);
    }
    for (const std::vector<std::size_t>& batch : batches) {
        if (batch.size() < 2) {
            continue;
        }
        const Node& first = model_.nodes[batch.front()];
        Node all{
            .name = first.mesh + "_copies", .primitives = first.primitives, .mesh = first.mesh};
        std::vector<Trs> places;
        Value names = Value::list();
        for (const std::size_t index : batch) {
            Node& copy = model_.nodes[index];
            places.push_back(copy.trs.value_or(Trs()));
            names.push(copy.name);
            copy.primitives.clear();
        }
        all.extras.set("copies", std::move(names));
        additions_.instancesOfNode[addNode(std::move(all))] = std::move(places);
    }
}

Bytes Scene::write(std::vector<ImageSource> images,
                   const std::optional<GlbPacking>& packing) const {
    GlbAdditions additions = additions_;
    Value textures = Value::list();
    Value samplers = Value::list();
    std::map<MapSampler, std::size_t> samplerIndex;
    bool hasBasis = false;
    for (const TextureUse& use : materials_.textures()) {
        const auto [sampler, isNew] = samplerIndex.try_emplace(use.sampler, samplerIndex.size());
        if (isNew) {
            samplers.push(describeSampler(use.sampler));
        }
        Value texture = Value::table({{"source", use.picture}});
        if (images.at(use.picture).path.ends_with(".ktx2")) {
            texture = Value::table({{"extensions", Value::table({{kBasisExtension, texture}})}});
            hasBasis = true;
        }
        texture.set("sampler", sampler->second);
        textures.push(std::move(texture));
    }
    for (ImageSource& image : images) {
        additions.images.push_back(
            {imageNameOf(image.path), uriOf(image.path), std::move(image.embedded)});
    }
    Value used = Value::list();
    Value& members = additions.members;
    if (!lights_.items().empty()) {
        used.push(kLightsExtension);
        members.set("extensions",
                    Value::table({{kLightsExtension, Value::table({{"lights", lights_}})}}));
    }
    if (materials_.needsEmissiveStrength()) {
        used.push(kEmissiveStrengthExtension);
    }
    if (hasBasis) {
        used.push(kBasisExtension);
        members.set("extensionsRequired", Value::list({kBasisExtension}));
    }
    members.set("extensionsUsed", std::move(used));
    members.set("materials", materials_.described());
    members.set("textures", std::move(textures));
    members.set("samplers", std::move(samplers));
    members.set("cameras", cameras_);
    return writeGlb(model_, additions, packing);
}

}  // namespace salt::targets::standard
