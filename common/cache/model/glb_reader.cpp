#include "common/cache/model/glb.hpp"

#include <algorithm>
#include <cstring>

#include "common/cache/model/glb_layout.hpp"
#include "common/core/error.hpp"
#include "common/core/json.hpp"

namespace salt::inline cache {
namespace {

std::span<const Value> listAt(const Value& table, std::string_view key) {
    const Value* list = table.find(key);
    return list != nullptr ? list->items() : std::span<const Value>();
}

/// What a parsed file's numbers refer to.
struct Source {
    const Value& root;
    Blob binary;
    std::size_t bytesToWiden = binary.size();

    const Value& entry(std::string_view list, const Value& index) const {
        const std::vector<Value>& items = root[list].items();
        return items[index.index(items.size())];
    }

    template <typename T>
    Buffer<T> view(const Value& index) const {
        const Value& range = entry("bufferViews", index);
        const std::size_t start = range["byteOffset"].index(binary.size() + 1);
        const std::size_t size = range["byteLength"].index(binary.size() - start + 1);
        const std::uint8_t* first = binary.data() + start;
        if (reinterpret_cast<std::uintptr_t>(first) % alignof(T) != 0 || size % sizeof(T) != 0) {
            range.fail("a buffer view is misaligned");
        }
        return {{reinterpret_cast<const T*>(first), size / sizeof(T)}, binary.owner()};
    }
};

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

Buffer<std::uint32_t> readIndices(Source& source, const Value& accessor) {
    const Value& type = accessor["componentType"];
    if (type.integer() == kUnsignedInt) {
        return source.view<std::uint32_t>(accessor["bufferView"]);
    }
    if (type.integer() != kUnsignedShort) {
        type.fail("a primitive's indices have neither 16 nor 32 bits");
    }
    const Buffer<std::uint16_t> narrow = source.view<std::uint16_t>(accessor["bufferView"]);
    // Primitives that shared a view would let a small file unfold into a huge model.
    if (narrow.size_bytes() > source.bytesToWiden) {
        accessor.fail("the primitives have more indices than the file holds");
    }
    source.bytesToWiden -= narrow.size_bytes();
    return std::vector<std::uint32_t>(narrow.data(), narrow.data() + narrow.size());
}

Primitive readPrimitive(Source& source, const Value& entry) {
    const Value& extras = entry["extras"];
    const Value& positions = source.entry("accessors", entry["attributes"]["POSITION"]);
    const Value& indices = source.entry("accessors", entry["indices"]);
    Primitive primitive{
        .material = entry["material"].index(listAt(source.root, "materials").size()),
        .castsShadow = extras["casts_shadow"].flag(),
        .paintable = extras["paintable"].flag(),
        .bounds = {positions["min"].vec3(), positions["max"].vec3()},
        .vertices = source.view<Vertex>(positions["bufferView"])};

    const Buffer<std::uint32_t> all = readIndices(source, indices);
    checkBelow<std::uint32_t>(all, primitive.vertices.size(), entry, "vertex");
    std::size_t taken = 0;
    const auto take = [&](const Value& count) {
        const std::size_t size = count.index(all.size() - taken + 1);
        if (size % 3 != 0) {
            count.fail("a primitive's indices are not whole triangles");
        }
        taken += size;
        return Buffer<std::uint32_t>(all.subspan(taken - size, size), all.owner());
    };
    primitive.indices = take(indices["count"]);
    for (const Value& lod : extras["lods"].items()) {
        primitive.lods.push_back({take(lod["count"]), lod["error"].number()});
    }

    if (const Value* bones = extras.find("bones")) {
        primitive.bones = source.view<std::uint8_t>(*bones);
        if (primitive.bones.size() != primitive.vertices.size()) {
            bones->fail("a primitive does not have one bone for each vertex");
        }
        checkBelow<std::uint8_t>(primitive.bones, source.root["nodes"].items().size(), entry,
                                 "bone");
    }
    return primitive;
}

std::vector<Node> readNodes(Source source) {
    const std::span<const Value> entries = listAt(source.root, "nodes");
    std::vector<Node> nodes(entries.size());
    std::size_t meshCount = 0;
    for (std::size_t index = 0; index < nodes.size(); ++index) {
        const Value& entry = entries[index];
        Node& node = nodes[index];
        node.name = entry["name"].text();
        node.extras = entry["extras"];
        if (const Value* matrix = entry.find("matrix")) {
            if (matrix->items().size() != 16) {
                matrix->fail("a node's matrix does not have 16 numbers");
            }
            for (int at = 0; at < 16; ++at) {
                node.transform[at / 4][at % 4] = matrix->items()[at].number();
            }
        }
        for (const Value& number : listAt(entry, "children")) {
            const std::size_t child = number.index(nodes.size());
            if (child <= index || nodes[child].parent >= 0) {
                number.fail("a node comes before its parent, or has two");
            }
            nodes[child].parent = static_cast<int>(index);
        }
        if (const Value* mesh = entry.find("mesh")) {
            // Shared meshes would let a small file unfold into a huge model.
            if (*mesh != Value(meshCount++)) {
                mesh->fail("the nodes do not each have a mesh of their own, in order");
            }
            for (const Value& primitive : source.entry("meshes", *mesh)["primitives"].items()) {
                node.primitives.push_back(readPrimitive(source, primitive));
            }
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

    Model model{.nodes = readNodes({root, {binary, bytes.owner()}}), .extras = (*extras)["model"]};
    for (const Value& material : listAt(root, "materials")) {
        model.materials.push_back(readMaterial(material["extras"]["material"]));
    }
    for (const Value& collider : (*extras)["colliders"].items()) {
        model.colliders.push_back(readCollider(collider));
    }
    return model;
}

}  // namespace salt::inline cache
