#include "baker/import/gltf_meshes.hpp"

#include <cstring>
#include <numeric>

#include "baker/import/assimp_scene.hpp"
#include "common/core/error.hpp"
#include "common/core/json.hpp"

namespace salt::importer {
namespace {

using namespace geometry;

constexpr int kTriangles = 4;
constexpr int kStrip = 5;
constexpr int kFan = 6;
constexpr std::string_view kDraco = "KHR_draco_mesh_compression";

template <typename T>
std::vector<T> streamIn(GltfFile& file, const Value& attributes, std::string_view name) {
    if (!attributes.has(name)) {
        return {};
    }
    const std::vector<float> numbers = file.numbers(attributes[name], T::length());
    std::vector<T> stream(numbers.size() / T::length());
    std::copy(numbers.begin(), numbers.end(), reinterpret_cast<float*>(stream.data()));
    return stream;
}

std::vector<std::uint32_t> trianglesOf(std::vector<std::uint32_t> indices, int mode) {
    if (mode == kTriangles) {
        indices.resize(indices.size() - indices.size() % 3);
        return indices;
    }
    std::vector<std::uint32_t> triangles;
    for (std::size_t at = 0; at + 2 < indices.size(); ++at) {
        const bool turned = mode == kStrip && at % 2 == 1;
        triangles.insert(triangles.end(), {indices[mode == kFan ? 0 : at + (turned ? 1 : 0)],
                                           indices[at + (turned ? 0 : 1)], indices[at + 2]});
    }
    return triangles;
}

std::vector<Influence> influencesIn(GltfFile& file, const Value& attributes) {
    std::vector<Influence> influences;
    for (int set = 0; attributes.has(fmt::format("JOINTS_{}", set)); ++set) {
        const auto joints = streamIn<vec4>(file, attributes, fmt::format("JOINTS_{}", set));
        const auto weights = streamIn<vec4>(file, attributes, fmt::format("WEIGHTS_{}", set));
        if (joints.size() != weights.size() || (set > 0 && joints.size() != influences.size())) {
            fail("a mesh does not have as many weights as joints");
        }
        influences.resize(joints.size(), {.weights = vec4(0)});
        for (std::size_t vertex = 0; vertex < joints.size(); ++vertex) {
            for (int slot = 0; slot < 4; ++slot) {
                const float joint = joints[vertex][slot] > 0 ? joints[vertex][slot] : 0;
                addWeight(influences[vertex], static_cast<std::size_t>(std::min(joint, 1e6F)),
                          weights[vertex][slot]);
            }
        }
    }
    shareWeights(influences, 0);
    return influences;
}

/// Assimp links the decoder, so it is shown a file that holds this primitive alone.
StreamMesh decodedByAssimp(GltfFile& file, const Value& primitive, const std::string& uvName) {
    const Value& packing = *extensionIn(primitive, kDraco);
    const Blob bytes = file.view(packing["bufferView"]);
    Value accessors = Value::list();
    const auto copied = [&](const Value& index) {
        accessors.push(file.entry("accessors", index));
        return accessors.items().size() - 1;
    };
    Value attributes = Value::table();
    Value ids = Value::table();
    for (const std::string& name : packing["attributes"].keys()) {
        if (name == uvName || !name.starts_with("TEXCOORD")) {
            const std::string shown = name == uvName ? "TEXCOORD_0" : name;
            attributes.set(shown, copied(primitive["attributes"][name]));
            ids.set(shown, packing["attributes"][name]);
        }
    }
    const Value only = Value::table(
        {{"attributes", attributes},
         {"indices", copied(primitive["indices"])},
         {"extensions",
          Value::table({{kDraco, Value::table({{"bufferView", 0}, {"attributes", ids}})}})}});
    // It gives weights only for a skin's joints, so there is a skin as large as the file's largest.
    std::size_t jointCount = 0;
    for (const Value& skin : listIn(file.root(), "skins")) {
        jointCount =
            attributes.has("JOINTS_0") ? std::max(jointCount, skin["joints"].items().size()) : 0;
    }
    Value nodes = Value::list(
        {jointCount > 0 ? Value::table({{"mesh", 0}, {"skin", 0}}) : Value::table({{"mesh", 0}})});
    Value joints = Value::list();
    for (std::size_t joint = 1; joint <= jointCount; ++joint) {
        nodes.push(Value::table());
        joints.push(joint);
    }
    const Blob matrices = Bytes(sizeof(mat4) * std::max<std::size_t>(jointCount, 1));
    constexpr int kFloat = 5126;
    accessors.push(Value::table(
        {{"bufferView", 1}, {"componentType", kFloat}, {"count", jointCount}, {"type", "MAT4"}}));
    Value document =
        parseJson(fmt::format(R"({{"asset": {{"version": "2.0"}}, "extensionsUsed": ["{0}"],
            "extensionsRequired": ["{0}"], "scenes": [{{"nodes": [0]}}],
            "buffers": [{{"uri": "0", "byteLength": {1}}}, {{"uri": "1", "byteLength": {2}}}],
            "bufferViews": [{{"buffer": 0, "byteLength": {1}}}, {{"buffer": 1, "byteLength": {2}}}]}})",
                              kDraco, bytes.size(), matrices.size()),
                  "");
    document.set("nodes", nodes);
    document.set("accessors", accessors);
    document.set("meshes", Value::list({Value::table({{"primitives", Value::list({only})}})}));
    if (jointCount > 0) {
        document.set(
            "skins",
            Value::list({Value::table(
                {{"joints", joints}, {"inverseBindMatrices", accessors.items().size() - 1}})}));
    }
    Scene scene = readWithAssimp({.format = "gltf",
                                  .model = toBlob(toJson(document)),
                                  .companions = {{"0", bytes}, {"1", matrices}}});
    StreamMesh mesh = std::move(scene.meshes.at(0).streams);
    if (!mesh.colours.empty() &&
        file.entry("accessors", primitive["attributes"]["COLOR_0"])["type"].text() == "VEC3") {
        std::ranges::for_each(mesh.colours, [](vec4& colour) { colour.a = 1; });
    }
    return mesh;
}

}  // namespace

StreamMesh readGltfPrimitive(GltfFile& file, const Value& primitive, int uvSet) {
    const Value& attributes = primitive["attributes"];
    const int mode = primitive.has("mode") ? primitive["mode"].integer() : kTriangles;
    if (mode < kTriangles || mode > kFan || !attributes.has("POSITION")) {
        return {};
    }
    const std::string uvName = fmt::format("TEXCOORD_{}", uvSet);
    StreamMesh mesh;
    if (extensionIn(primitive, kDraco) != nullptr) {
        mesh = decodedByAssimp(file, primitive, uvName);
    } else {
        mesh = {streamIn<vec3>(file, attributes, "POSITION"),
                streamIn<vec3>(file, attributes, "NORMAL"),
                streamIn<vec2>(file, attributes, uvName),
                streamIn<vec4>(file, attributes, "COLOR_0"),
                streamIn<vec4>(file, attributes, "TANGENT"),
                influencesIn(file, attributes)};
        std::vector<std::uint32_t> indices(primitive.has("indices") ? 0 : mesh.positions.size());
        std::iota(indices.begin(), indices.end(), 0);
        mesh.indices = trianglesOf(
            primitive.has("indices") ? file.indices(primitive["indices"]) : std::move(indices),
            mode);
    }
    for (const Value& target : listIn(primitive, "targets")) {
        mesh.targets.push_back(
            {streamIn<vec3>(file, target, "POSITION"), streamIn<vec3>(file, target, "NORMAL")});
        mesh.targets.back().positions.resize(mesh.positions.size());
    }
    // Other readers do without an attribute of the wrong length.
    forEachStream(
        [&](auto& stream) {
            stream.resize(stream.size() == mesh.positions.size() ? stream.size() : 0);
        },
        mesh);
    return mesh;
}

}  // namespace salt::importer
