#include "baker/import/glb.hpp"

#include "baker/import/model.hpp"
#include "common/cache/model/glb.hpp"
#include "common/cache/model/glb_layout.hpp"
#include "common/core/json.hpp"

namespace salt::importer {
namespace {

using namespace geometry;

bool isOurGlb(ByteView contents, const std::string& file) {
    const Value document = parseJson(jsonOfGlb(contents, file), file);
    const Value* extras = document.find("extras");
    return extras != nullptr && extras->type() == Value::Type::Table && extras->has("colliders") &&
           extras->has("format");
}

Primitive primitiveOf(Mesh mesh, std::size_t material) {
    Primitive primitive{.material = material, .bounds = mesh.bounds()};
    std::vector<Vertex> vertices;
    for (const MeshVertex& vertex : mesh.vertices) {
        vertices.push_back(
            {vertex.position, vertex.normal, {}, {255, 255, 255, 255}, {255, 255, 255, 0}});
    }
    primitive.vertices = std::move(vertices);
    primitive.indices = std::move(mesh.indices);
    return primitive;
}

}  // namespace

Model readAnyGlb(const Blob& contents, const std::string& file) {
    if (isOurGlb(contents, file)) {
        return readGlb(contents, file);
    }
    const Scene scene = readScene({file, "glb", contents}, {.looksMatter = false});
    const std::vector<mat4> placed = scene.placedNodes(mat4(1));
    std::map<std::size_t, Mesh> byMaterial;
    for (const ScenePart& part : scene.parts) {
        const Mesh mesh = scene.placedMesh(part, placed);
        byMaterial[part.material].append(hasNormals(mesh) ? mesh : creasedNormals(mesh, 0));
    }
    Model model{.nodes = {{.name = "scene"}}};
    for (auto& [material, mesh] : byMaterial) {
        model.nodes[0].primitives.push_back(primitiveOf(std::move(mesh), model.materials.size()));
        model.materials.push_back({.name = scene.materials[material].name, .metalness = 0});
    }
    return model;
}

}  // namespace salt::importer
