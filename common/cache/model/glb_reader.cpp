#include "common/cache/collision/storage.hpp"
#include "common/cache/model/glb.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <map>
#include <set>

#include "common/cache/model/glb_layout.hpp"
#include "common/cache/model/glb_source.hpp"
#include "common/core/error.hpp"
#include "common/core/json.hpp"

namespace salt::inline cache {
namespace {

std::span<const Value> listAt(const Value& table, std::string_view key) {
    const Value* list = table.find(key);
    return list != nullptr ? list->items() : std::span<const Value>();
}

bool isUnit(vec4 quaternion) {
    return std::abs(glm::dot(quaternion, quaternion) - 1) < 0.02F;
}

template <typename T>
void checkBelow(std::span<const T> numbers, std::size_t limit, const Value& blamed,
                std::string_view what) {
    T largest = 0;
    for (const T number : numbers) {
        largest = std::max(largest, number);
    }
    if (!numbers.empty() && largest >= limit) {
        blamed.fail(fmt::format("a primitive names {} {} of only {}", what, largest, limit));
    }
}

Primitive readPrimitive(GlbSource& source, const Value& entry) {
    const Value& extras = entry["extras"];
    const Value& positions = source.entry("accessors", entry["attributes"]["POSITION"]);
    Primitive primitive{
        .material = entry["material"].index(listAt(source.root, "materials").size()),
        .castsShadow = extras["casts_shadow"].flag(),
        .paintable = extras["paintable"].flag(),
        .bounds = {positions["min"].vec3(), positions["max"].vec3()},
        .vertices = source.vertices(entry["attributes"])};

    std::vector<const Value*> counts = {&source.entry("accessors", entry["indices"])["count"]};
    for (const Value& lod : extras["lods"].items()) {
        counts.push_back(&lod["count"]);
    }
    std::size_t total = 0;
    for (const Value* count : counts) {
        const std::size_t size = count->index(std::size_t{1} << 32);
        if (size % 3 != 0) {
            count->fail("a primitive's indices are not whole triangles");
        }
        total += size;
    }
    const GlbSource::Indices& all = source.indices(entry["indices"], total);
    if (total > 0) {
        checkBelow<std::uint32_t>({&all.largest, 1}, primitive.vertices.size(), entry, "vertex");
    }
    std::size_t taken = 0;
    const auto take = [&](const Value& count) {
        const auto part = all.items.subspan(taken, count.wideInteger());
        taken += part.size();
        return Buffer<std::uint32_t>(part, all.items.owner());
    };
    primitive.indices = take(*counts.front());
    for (const Value& lod : extras["lods"].items()) {
        primitive.lods.push_back({take(lod["count"]), lod["error"].number()});
    }

    if (const Value* bones = extras.find("bones")) {
        primitive.bones = source.view<std::uint8_t>(*bones);
        if (primitive.bones.size() != primitive.vertices.size()) {
            bones->fail("a primitive does not have one bone for each vertex");
        }
        source.spend(primitive.bones.size(), *bones);
        checkBelow<std::uint8_t>(primitive.bones, source.root["nodes"].items().size(), entry,
                                 "bone");
    }
    return primitive;
}

Buffer<Influence> readInfluences(GlbSource& source, const Value& accessor, std::size_t count,
                                 const Skin& skin) {
    Buffer<Influence> influences = source.whole<Influence>(accessor, count, "joints and weights");
    for (const Influence& influence : influences) {
        checkBelow<std::uint16_t>(influence.joints, skin.joints.size(), accessor, "joint");
        const bool whole = std::abs(glm::dot(influence.weights, vec4(1)) - 1) < 0.01F;
        if (!whole || glm::abs(influence.weights) != influence.weights) {
            accessor.fail("a vertex's weights are not shares that sum to 1");
        }
    }
    return influences;
}

void readMesh(GlbSource& source, const Value& mesh, const Skin* skin, Node& node) {
    for (const Value& weight : listAt(mesh, "weights")) {
        node.weights.push_back(weight.number());
    }
    if (const Value* extras = mesh.find("extras")) {
        for (const Value& name : (*extras)["targetNames"].items()) {
            node.targetNames.push_back(name.text());
        }
        if (node.targetNames.size() != node.weights.size()) {
            extras->fail("a mesh does not have one name for each morph target");
        }
    }
    for (const Value& entry : mesh["primitives"].items()) {
        Primitive& primitive = node.primitives.emplace_back(readPrimitive(source, entry));
        const std::size_t count = primitive.vertices.size();
        const Value& attributes = entry["attributes"];
        if (const Value* tangents = attributes.find("TANGENT")) {
            primitive.tangents = source.tangents(*tangents, count);
        }
        if (skin != nullptr) {
            primitive.influences = readInfluences(source, attributes["JOINTS_0"], count, *skin);
        }
        for (const Value& target : listAt(entry, "targets")) {
            MorphTarget& added = primitive.targets.emplace_back();
            added.positions = source.finite<vec3>(target["POSITION"], count, "morphed positions");
            if (const Value* normals = target.find("NORMAL")) {
                added.normals = source.finite<vec3>(*normals, count, "morphed normals");
            }
        }
        if (primitive.targets.size() != node.weights.size()) {
            entry.fail("a primitive does not have one morph target for each weight");
        }
    }
}

std::vector<Skin> readSkins(GlbSource& source) {
    std::vector<Skin> skins;
    for (const Value& entry : listAt(source.root, "skins")) {
        if (!entry.has("name")) {
            break;  // it only restates `bones`, for other programs
        }
        Skin& skin = skins.emplace_back();
        skin.name = entry["name"].text();
        for (const Value& joint : entry["joints"].items()) {
            skin.joints.push_back(joint.index(listAt(source.root, "nodes").size()));
        }
        skin.inverseBinds = source.finite<mat4>(entry["inverseBindMatrices"], skin.joints.size(),
                                                "inverse bind matrices");
    }
    return skins;
}

/// Channels share their keys, which are checked once.
Buffer<float> readKeys(GlbSource& source, const Value& index, std::string_view type,
                       bool areTimes) {
    const Value& accessor = source.entry("accessors", index);
    if (accessor["type"].text() != type) {
        accessor.fail(fmt::format("a clip's keys are not of the type {}", type));
    }
    const auto [known, isNew] = source.checkedKeys.try_emplace({index.integer(), areTimes});
    if (!isNew) {
        return known->second;
    }
    const std::size_t width = type == "SCALAR" ? 1 : type.back() - '0';
    const Buffer<float> all = source.view<float>(accessor["bufferView"]);
    const std::size_t first = accessor["byteOffset"].index(all.size_bytes() + 1) / sizeof(float);
    const std::size_t count = accessor["count"].index((all.size() - first) / width + 1);
    const std::span<const float> keys = all.subspan(first, count * width);
    source.spend(keys.size_bytes(), accessor);
    checkFinite(keys, accessor, "keys of a clip");
    if (areTimes && (keys.empty() || keys.front() < 0 ||
                     std::ranges::adjacent_find(keys, std::greater_equal()) != keys.end())) {
        accessor.fail("a clip's times do not rise from 0 or later");
    }
    for (std::size_t at = 0; width == 4 && at < keys.size(); at += 4) {
        if (!isUnit({keys[at], keys[at + 1], keys[at + 2], keys[at + 3]})) {
            accessor.fail("a clip's rotation is not a unit quaternion");
        }
    }
    return known->second = {keys, all.owner()};
}

AnimationChannel readChannel(GlbSource& source, const Value& target, const Value& sampler,
                             const std::vector<Node>& nodes) {
    const auto* path = std::ranges::find(kChannelPaths, target["path"].text());
    const std::string& interpolation = sampler["interpolation"].text();
    if (path == kChannelPaths.end() || (interpolation != "STEP" && interpolation != "LINEAR")) {
        target.fail("a clip's channel has an unknown path or interpolation");
    }
    AnimationChannel channel{
        .node = target["node"].index(nodes.size()),
        .property = static_cast<AnimatedProperty>(path - kChannelPaths.begin()),
        .step = interpolation == "STEP",
        .times = readKeys(source, sampler["input"], "SCALAR", true)};
    const Node& node = nodes[channel.node];
    const bool morphs = channel.property == AnimatedProperty::Weights;
    if (morphs ? node.weights.empty() : !node.trs) {
        target.fail(fmt::format("a clip sets the {} of a node that has none", *path));
    }
    const bool turns = channel.property == AnimatedProperty::Rotation;
    channel.values =
        readKeys(source, sampler["output"], morphs ? "SCALAR" : (turns ? "VEC4" : "VEC3"), false);
    const std::size_t width = morphs ? node.weights.size() : (turns ? 4 : 3);
    if (channel.values.size() != channel.times.size() * width) {
        sampler.fail("a clip's channel does not have one value for each time");
    }
    return channel;
}

AnimationClip readClip(GlbSource& source, const Value& entry, const std::vector<Node>& nodes) {
    AnimationClip clip{.name = entry["name"].text()};
    const std::vector<Value>& samplers = entry["samplers"].items();
    std::set<std::pair<std::size_t, AnimatedProperty>> targets;
    for (const Value& item : entry["channels"].items()) {
        const AnimationChannel& channel = clip.channels.emplace_back(readChannel(
            source, item["target"], samplers[item["sampler"].index(samplers.size())], nodes));
        if (!targets.emplace(channel.node, channel.property).second) {
            item.fail("a clip has two channels for the same thing");
        }
    }
    return clip;
}

Livery readLivery(const Value& value) {
    Livery livery{.textureShift = value["texture_shift"].number()};
    if (const Value* paint = value.find("paint")) {
        if (paint->items().size() != 3) {
            paint->fail("a node's paint does not have 3 numbers");
        }
        std::ranges::transform(
            paint->items(), livery.paint.emplace().begin(),
            [](const Value& channel) { return static_cast<std::uint8_t>(channel.index(256)); });
    }
    return livery;
}

/// Reads each mesh once, and gives it to all the nodes that show it.
class MeshReader {
  public:
    MeshReader(GlbSource& source, const std::vector<Skin>& skins)
        : source_(source), skins_(skins) {}

    void read(const Value& number, Node& node) {
        const Value& mesh = source_.entry("meshes", number);
        const auto [first, isNew] = firstUsers_.try_emplace(&mesh, &node);
        if (isNew) {
            readMesh(source_, mesh, node.skin < 0 ? nullptr : &skins_[node.skin], node);
        } else if (node.skin >= 0 || first->second->skin >= 0 || !first->second->weights.empty()) {
            number.fail("two nodes share a mesh that is skinned or morphed");
        } else {
            node.primitives = first->second->primitives;
        }
        if (const std::string& name = mesh["name"].text(); name != node.name) {
            node.mesh = name;
            letters_ += name.size();
        }
        for (const Primitive& primitive : node.primitives) {
            lists_ += 1 + primitive.lods.size();
            triangles_ += primitive.indices.size() / 3;
        }
        if (lists_ > kMostLists || triangles_ > kMostTriangles || letters_ > kMostLetters) {
            number.fail(fmt::format(
                "the nodes show over {} triangles, {} levels of detail, or {} bytes of names",
                kMostTriangles, kMostLists, kMostLetters));
        }
    }

  private:
    // Sharing would let a small file unfold into a huge model. No bake comes near these.
    static constexpr std::size_t kMostTriangles = 100'000'000;
    static constexpr std::size_t kMostLists = 10'000'000;
    static constexpr std::size_t kMostLetters = 100'000'000;

    GlbSource& source_;
    const std::vector<Skin>& skins_;
    std::map<const Value*, const Node*> firstUsers_;
    std::size_t lists_ = 0;
    std::size_t triangles_ = 0;
    std::size_t letters_ = 0;
};

std::vector<Node> readNodes(GlbSource& source, const std::vector<Skin>& skins) {
    const std::span<const Value> entries = listAt(source.root, "nodes");
    std::vector<Node> nodes(entries.size());
    MeshReader meshes(source, skins);
    for (std::size_t index = 0; index < nodes.size(); ++index) {
        const Value& entry = entries[index];
        Node& node = nodes[index];
        node.name = entry["name"].text();
        node.extras = entry["extras"];
        if (const Value* livery = entry["extras"].find("livery")) {
            node.livery = readLivery(*livery);
            node.extras.erase("livery");
        }
        if (const Value* matrix = entry.find("matrix")) {
            if (matrix->items().size() != 16) {
                matrix->fail("a node's matrix does not have 16 numbers");
            }
            for (int at = 0; at < 16; ++at) {
                node.transform[at / 4][at % 4] = matrix->items()[at].number();
            }
        }
        if (const Value* rotation = entry.find("rotation")) {
            if (!isUnit(rotation->vec4())) {
                rotation->fail("a node's rotation is not a unit quaternion");
            }
            node.trs = Trs{entry["translation"].vec3(), rotation->vec4(), entry["scale"].vec3()};
            node.transform = toMatrix(*node.trs);
        }
        for (const Value& number : listAt(entry, "children")) {
            const std::size_t child = number.index(nodes.size());
            if (child <= index || nodes[child].parent >= 0) {
                number.fail("a node comes before its parent, or has two");
            }
            nodes[child].parent = static_cast<int>(index);
        }
        if (const Value* mesh = entry.find("mesh")) {
            if (const Value* skin = entry.find("skin")) {
                const std::size_t place = skin->index(listAt(source.root, "skins").size());
                node.skin = place < skins.size() ? static_cast<int>(place) : -1;
            }
            meshes.read(*mesh, node);
        }
    }
    return nodes;
}

template <typename T>
T readHeader(ByteView bytes, const std::string& file) {
    if (bytes.size() < sizeof(T)) {
        fail("{}: the .glb is cut short", file);
    }
    T header;
    std::memcpy(&header, bytes.data(), sizeof(T));
    return header;
}

}  // namespace

std::string_view jsonOfGlb(ByteView bytes, const std::string& file) {
    constexpr GlbHeader kExpected;
    const auto header = readHeader<GlbHeader>(bytes, file);
    if (header.magic != kExpected.magic || header.version != kExpected.version ||
        header.jsonType != kExpected.jsonType) {
        fail("{}: not a glTF 2.0 binary", file);
    }
    if (header.fileBytes != bytes.size() || header.jsonBytes > bytes.size() - sizeof(GlbHeader)) {
        fail("{}: the .glb has {} bytes, which is not what its header says", file, bytes.size());
    }
    return asText(bytes.subspan(sizeof(GlbHeader), header.jsonBytes));
}

Model readGlb(const Blob& bytes, const std::string& file) {
    const std::string_view json = jsonOfGlb(bytes, file);
    ByteView binary = bytes.subspan(sizeof(GlbHeader) + json.size());
    if (!binary.empty()) {
        const auto binaryHeader = readHeader<GlbBinaryHeader>(binary, file);
        binary = binary.subspan(sizeof(GlbBinaryHeader));
        if (binaryHeader.type != GlbBinaryHeader().type || binaryHeader.bytes != binary.size()) {
            fail("{}: the .glb's binary chunk is damaged", file);
        }
    }
    const Value root = parseJson(json, file);
    const Value* extras = root.find("extras");
    if (extras == nullptr || !extras->has("format")) {
        fail("{}: this .glb was not baked by Saltworks", file);
    }
    checkFormat(*extras, kGlbFormat);

    GlbSource source(root, {binary, bytes.owner()});
    Model model{.extras = (*extras)["model"], .skins = readSkins(source)};
    model.nodes = readNodes(source, model.skins);
    for (const Value& clip : listAt(root, "animations")) {
        model.clips.push_back(readClip(source, clip, model.nodes));
    }
    for (const Value& material : listAt(root, "materials")) {
        model.materials.push_back(readMaterial(material["extras"]["material"]));
    }
    model.colliders = readColliders((*extras)["colliders"]);
    const Value* triangles = extras->find("collider_triangles");
    unpackTriangles(triangles != nullptr ? source.view<std::uint8_t>(*triangles) : Blob(), file,
                    model.colliders);
    return model;
}

}  // namespace salt::inline cache
