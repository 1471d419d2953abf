#include "baker/import/glb.hpp"

#include <assimp/postprocess.h>
#include <assimp/scene.h>

#include <assimp/Importer.hpp>

#include "common/cache/model/glb.hpp"
#include "common/cache/model/glb_layout.hpp"
#include "common/core/error.hpp"
#include "common/core/json.hpp"

namespace salt::importer {
namespace {

bool isOurGlb(ByteView contents, const std::string& file) {
    const Value document = parseJson(jsonOfGlb(contents, file), file);
    const Value* extras = document.find("extras");
    return extras != nullptr && extras->type() == Value::Type::Table && extras->has("colliders") &&
           extras->has("format");
}

Primitive primitiveOf(const aiMesh& mesh) {
    Primitive primitive{.material = mesh.mMaterialIndex};
    std::vector<Vertex> vertices;
    for (unsigned index = 0; index < mesh.mNumVertices; ++index) {
        const aiVector3D at = mesh.mVertices[index];
        const aiVector3D normal = mesh.HasNormals() ? mesh.mNormals[index] : aiVector3D(0, 1, 0);
        vertices.push_back({{at.x, at.y, at.z},
                            {normal.x, normal.y, normal.z},
                            {},
                            {255, 255, 255, 255},
                            {255, 255, 255, 0}});
        primitive.bounds.add(vertices.back().position);
    }
    std::vector<std::uint32_t> indices;
    for (const aiFace& face : std::span(mesh.mFaces, mesh.mNumFaces)) {
        if (face.mNumIndices == 3) {
            indices.insert(indices.end(), face.mIndices, face.mIndices + 3);
        }
    }
    primitive.vertices = std::move(vertices);
    primitive.indices = std::move(indices);
    return primitive;
}

}  // namespace

Model readAnyGlb(const Blob& contents, const std::string& file) {
    if (isOurGlb(contents, file)) {
        return readGlb(contents, file);
    }
    Assimp::Importer importer;
    const aiScene* scene =
        importer.ReadFileFromMemory(contents.data(), contents.size(),
                                    aiProcess_ValidateDataStructure | aiProcess_Triangulate |
                                        aiProcess_PreTransformVertices | aiProcess_GenNormals,
                                    "glb");
    if (scene == nullptr) {
        fail("{}: cannot read: {}", file, importer.GetErrorString());
    }
    Model model{.nodes = {{.name = "scene"}}};
    for (const aiMaterial* material : std::span(scene->mMaterials, scene->mNumMaterials)) {
        model.materials.push_back({.name = material->GetName().C_Str(), .metalness = 0});
    }
    for (const aiMesh* mesh : std::span(scene->mMeshes, scene->mNumMeshes)) {
        model.nodes[0].primitives.push_back(primitiveOf(*mesh));
    }
    return model;
}

}  // namespace salt::importer
