#include "baker/import/scene_transfer.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "baker/base/packing.hpp"

namespace salt::importer {
namespace {

using namespace geometry;

struct Writer {
    Packer packer;

    template <typename T>
    void field(const T& value) {
        packer.put(value);
    }
    template <typename T>
    void field(Buffer<T>& items) {
        packer.putAll<T>(items);
    }
    /// Frees it, as a scan's streams are large.
    template <typename T>
    void field(std::vector<T>& items) {
        packer.put(std::exchange(items, {}));
    }
    template <typename T, typename Visit>
    void list(std::vector<T>& items, const Visit& visit) {
        packer.put(items.size());
        std::ranges::for_each(items, visit);
    }
};

struct Reader {
    Unpacker unpacker;

    template <typename T>
    void field(T& value) {
        unpacker.get(value);
    }
    template <typename T>
    void field(Buffer<T>& items) {
        items = unpacker.get<std::vector<T>>();
    }
    template <typename T, typename Visit>
    void list(std::vector<T>& items, const Visit& visit) {
        for (auto left = unpacker.get<std::size_t>(); left > 0; --left) {
            visit(items.emplace_back());
        }
    }
};

/// Lists the fields once, for both ways.
template <typename Way>
void transfer(Way& way, Scene& scene) {
    const auto fields = [&](auto&... each) { (way.field(each), ...); };
    fields(scene.parts, scene.unit, scene.unitInNodes, scene.up, scene.creaseAngle);
    way.list(scene.nodes, [&](SceneNode& node) {
        fields(node.name, node.parent, node.transform, node.isPivot, node.trs, node.weights);
        way.list(node.targetNames, fields);
    });
    way.list(scene.meshes, [&](SceneMesh& mesh) {
        StreamMesh& streams = mesh.streams;
        fields(mesh.name, streams.indices, streams.positions, streams.normals, streams.uvs,
               streams.colours, streams.tangents, streams.influences);
        way.list(streams.targets,
                 [&](StreamMesh::Target& target) { fields(target.positions, target.normals); });
    });
    way.list(scene.materials, [&](SceneMaterial& each) { fields(each.name, each.look); });
    way.list(scene.images, [&](SceneImage& image) { fields(image.name, image.embedded); });
    way.list(scene.skins, [&](Skin& skin) { fields(skin.name, skin.joints, skin.inverseBinds); });
    way.list(scene.clips, [&](AnimationClip& clip) {
        fields(clip.name);
        way.list(clip.channels, [&](AnimationChannel& each) {
            fields(each.node, each.property, each.step, each.times, each.values);
        });
    });
}

/// Of things that are made of floats alone.
template <typename... T>
bool isFinite(const T&... things) {
    const auto each = [](const auto& thing) {
        return std::ranges::all_of(
            std::span(reinterpret_cast<const float*>(&thing), sizeof thing / (sizeof(float))),
            [](float number) { return std::isfinite(number); });
    };
    return (each(things) && ...);
}

template <typename Range>
bool areFinite(const Range& things) {
    return std::ranges::all_of(things, [](const auto& thing) { return isFinite(thing); });
}

template <typename Range>
bool areBelow(const Range& numbers, std::size_t count) {
    return std::ranges::all_of(numbers, [&](std::size_t number) { return number < count; });
}

/// Exporters leave the odd NaN where a triangle has no area, and their programs never show it.
template <typename T>
void zeroWhatIsNotFinite(std::vector<T>& stream) {
    std::ranges::replace_if(stream, [](const T& item) { return !isFinite(item); }, T(0));
}

void checkMesh(SceneMesh& mesh) {
    StreamMesh& streams = mesh.streams;
    const std::size_t count = streams.positions.size();
    bool whole = streams.indices.size() % 3 == 0;
    forEachStream([&](const auto& stream) { whole &= stream.empty() || stream.size() == count; },
                  streams);
    for (StreamMesh::Target& target : streams.targets) {
        whole &= target.positions.size() == count && areFinite(target.positions);
        zeroWhatIsNotFinite(target.normals);
    }
    if (!whole) {
        fail("the attributes of mesh '{}' do not match its vertices", mesh.name);
    }
    if (!areBelow(streams.indices, count)) {
        fail("mesh '{}' has an index out of range for its {} vertices", mesh.name, count);
    }
    for (std::size_t index = 0; index < count; ++index) {
        if (!isFinite(streams.positions[index]) ||
            (!streams.colours.empty() && !isFinite(streams.colours[index]))) {
            fail("vertex {} of mesh '{}' is not finite", index, mesh.name);
        }
    }
    for (vec4& colour : streams.colours) {
        colour = glm::clamp(colour, 0.0F, 1.0F);
    }
    zeroWhatIsNotFinite(streams.normals);
    zeroWhatIsNotFinite(streams.uvs);
    zeroWhatIsNotFinite(streams.tangents);
}

void checkPart(const Scene& scene, const ScenePart& part) {
    if (part.node >= scene.nodes.size() || part.mesh >= scene.meshes.size() ||
        part.material >= scene.materials.size() || part.skin >= std::ssize(scene.skins) ||
        scene.nodes[part.node].isPivot) {
        fail("a mesh has a node, material or skin that is not there");
    }
    const auto& [name, streams] = scene.meshes[part.mesh];
    if (streams.targets.size() != scene.nodes[part.node].weights.size()) {
        fail("mesh '{}' does not have one weight for each morph target", name);
    }
    const auto fits = [&](const Influence& influence) {
        return areBelow(influence.joints, scene.skins[part.skin].joints.size()) &&
               isFinite(influence.weights);
    };
    if (part.skin >= 0 && (streams.influences.size() != streams.positions.size() ||
                           !std::ranges::all_of(streams.influences, fits))) {
        fail("mesh '{}' has weights for a joint that its skin lacks", name);
    }
}

void checkMaterial(const Scene& scene, const SceneMaterial& material) {
    const Look& look = material.look;
    const auto isWhole = [&](const SceneMap& map) {
        return map.image < std::ssize(scene.images) && map.channel >= 0 && map.channel < 4 &&
               isFinite(map.transform);
    };
    if (!std::ranges::all_of(look.maps, isWhole) ||
        !isFinite(look.paint, look.colour, look.emission, look.roughness, look.metalness,
                  look.normalStrength, look.occlusionStrength, look.alphaCutoff)) {
        fail("material '{}' has a number that is not finite, or an image that is not there",
             material.name);
    }
}

void checkClip(const Scene& scene, const AnimationClip& clip) {
    std::set<std::pair<std::size_t, AnimatedProperty>> targets;
    for (const AnimationChannel& channel : clip.channels) {
        if (channel.node >= scene.nodes.size() || channel.property > AnimatedProperty::Weights ||
            !targets.emplace(channel.node, channel.property).second) {
            fail("clip '{}' moves a node that is not there, or one thing twice", clip.name);
        }
        const SceneNode& node = scene.nodes[channel.node];
        const bool morphs = channel.property == AnimatedProperty::Weights;
        const std::size_t width =
            morphs ? node.weights.size() : (channel.property == AnimatedProperty::Rotation ? 4 : 3);
        if (channel.values.empty() || channel.values.size() != width * channel.times.size() ||
            (!morphs && !node.trs) || node.isPivot || !areFinite(channel.times) ||
            !areFinite(channel.values)) {
            fail("clip '{}' does not have a finite value for each key of '{}'", clip.name,
                 node.name);
        }
    }
}

void check(Scene& scene) {
    if (!isFinite(scene.unit, scene.unitInNodes, scene.up, scene.creaseAngle) || scene.unit <= 0 ||
        scene.unitInNodes <= 0) {
        fail("the unit that it declares is not a length");
    }
    for (int index = 0; index < std::ssize(scene.nodes); ++index) {
        const SceneNode& node = scene.nodes[index];
        if (node.parent >= index || !isFinite(node.transform, node.trs.value_or(Trs())) ||
            !areFinite(node.weights)) {
            fail("the transform of node '{}' is not finite", node.name);
        }
    }
    std::ranges::for_each(scene.meshes, checkMesh);
    for (const Skin& skin : scene.skins) {
        if (skin.joints.empty() || skin.joints.size() != skin.inverseBinds.size() ||
            !areBelow(skin.joints, scene.nodes.size()) || !areFinite(skin.inverseBinds)) {
            fail("skin '{}' does not have a node and a finite matrix for each joint", skin.name);
        }
    }
    std::size_t triangles = 0;
    for (const ScenePart& part : scene.parts) {
        checkPart(scene, part);
        checkTriangles(triangles += scene.meshes[part.mesh].streams.triangleCount());
    }
    for (const SceneMaterial& material : scene.materials) {
        checkMaterial(scene, material);
    }
    for (const AnimationClip& clip : scene.clips) {
        checkClip(scene, clip);
    }
}

}  // namespace

Bytes packScene(Scene scene) {
    Writer writer;
    transfer(writer, scene);
    return writer.packer.take();
}

Scene unpackScene(Blob bytes) {
    Reader reader{Unpacker(std::move(bytes))};
    Scene scene;
    transfer(reader, scene);
    check(scene);
    std::erase_if(scene.parts, [&](const ScenePart& part) {
        return scene.meshes[part.mesh].streams.indices.empty();
    });
    return scene;
}

}  // namespace salt::importer
