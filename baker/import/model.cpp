#include "baker/import/model.hpp"

#include <assimp/MemoryIOWrapper.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>

#include <algorithm>
#include <assimp/Importer.hpp>
#include <cmath>
#include <cstdlib>
#include <glm/gtc/type_ptr.hpp>
#include <map>
#include <set>
#include <utility>

#include "baker/kit/geometry/box_fit.hpp"
#include "common/core/error.hpp"
#include "common/core/text.hpp"

namespace salt::importer {
namespace {

using namespace geometry;

constexpr std::size_t kMostTriangles = 500'000;
constexpr float kLargestSide = 1000;  // metres
constexpr float kSmallestSide = 0.005F;

/// Assimp trusts a PLY header: it allocates what that promises, and can loop if it never ends.
void checkPlyHeader(std::string_view text) {
    const std::size_t end = text.find("end_header");
    if (end == std::string_view::npos) {
        fail("its header does not end");
    }
    const std::string header = normaliseText(text.substr(0, end));
    const std::string_view body = text.substr(end);
    const bool ascii = header.find("format ascii") != std::string::npos;
    double promised = 0;
    for (const std::string& line : split(header, '\n')) {
        if (line.starts_with("element ")) {
            promised += std::abs(std::strtod(line.substr(line.rfind(' ')).c_str(), nullptr));
        }
    }
    const std::size_t room = ascii ? std::ranges::count(body, '\n') : body.size() / 4;
    if (!(promised <= static_cast<double>(room))) {
        fail("its header promises {} elements, which is more than it holds", promised);
    }
}

class GatheredFiles : public Assimp::IOSystem {
  public:
    explicit GatheredFiles(const ModelFiles& files) : files_(files) {}

    bool Exists(const char* path) const override { return find(path) != nullptr; }
    char getOsSeparator() const override { return '/'; }
    Assimp::IOStream* Open(const char* path, const char* /*mode*/) override {
        const Blob* blob = find(path);
        if (blob == nullptr) {
            return nullptr;
        }
        static constexpr std::uint8_t kNothing = 0;  // the stream copies from it even when empty
        return new Assimp::MemoryIOStream(blob->empty() ? &kNothing : blob->data(), blob->size());
    }
    void Close(Assimp::IOStream* stream) override { delete stream; }

  private:
    const Blob* find(std::string_view path) const {
        for (const std::string_view name : {path, path.substr(path.starts_with("./") ? 2 : 0)}) {
            if (const auto found = files_.contents.find(std::string(name));
                found != files_.contents.end()) {
                return &found->second;
            }
        }
        return nullptr;
    }

    const ModelFiles& files_;
};

vec3 toVec3(const aiVector3D& vector) {
    return {vector.x, vector.y, vector.z};
}

/// Turns the file's up axis to +Y. Assimp itself turns a COLLADA file by what it declares.
mat4 uprighting(const aiScene& scene, const std::string& up) {
    int axis = up == "auto" ? 1 : up.front() - 'x';
    if (up == "auto" && scene.mMetaData != nullptr) {
        scene.mMetaData->Get("UpAxis", axis);
    }
    const mat4 fromX(0, 1, 0, 0, -1, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1);
    const mat4 fromZ(1, 0, 0, 0, 0, 0, -1, 0, 0, 1, 0, 0, 0, 0, 0, 1);
    return axis == 0 ? fromX : (axis == 2 ? fromZ : mat4(1));
}

Mesh meshOf(const aiMesh& source, const mat4& transform, const Value& params) {
    const bool coloured = source.HasVertexColors(0) && !params.has("material");
    bool shaded = source.HasNormals() && !params.has("crease_angle");
    Mesh whole;
    for (unsigned index = 0; index < source.mNumVertices; ++index) {
        MeshVertex vertex{toVec3(source.mVertices[index])};
        if (shaded) {
            vertex.normal = unitOr(toVec3(source.mNormals[index]), vec3(0));
            shaded = glm::length(vertex.normal) > 0.5F;
        }
        if (coloured) {
            const aiColor4D& colour = source.mColors[0][index];
            vertex.colour = glm::clamp(vec3(colour.r, colour.g, colour.b), 0.0F, 1.0F);
        }
        const vec3 placed = transformPoint(transform, vertex.position);
        if (!std::isfinite(placed.x + placed.y + placed.z + vertex.colour.r + vertex.colour.g +
                           vertex.colour.b)) {
            fail("vertex {} of mesh '{}' is not finite", index, source.mName.C_Str());
        }
        whole.addVertex(vertex);
    }
    for (const aiFace& face : std::span(source.mFaces, source.mNumFaces)) {
        if (face.mNumIndices == 3) {
            whole.indices.insert(whole.indices.end(), face.mIndices, face.mIndices + 3);
        }
    }
    // Slivers are judged at their size in metres.
    Mesh mesh = transformed(std::move(whole), transform);
    const std::vector<std::uint32_t> indices = std::exchange(mesh.indices, {});
    for (std::size_t first = 0; first < indices.size(); first += 3) {
        mesh.addTriangle(indices[first], indices[first + 1], indices[first + 2]);
    }
    const float crease = params.has("crease_angle") ? params["crease_angle"].number() : 35;
    return boxProjected(shaded ? mesh : creasedNormals(mesh, radians(crease)));
}

/// The scene's triangles in metres, by material.
std::map<unsigned, Mesh> flatten(const aiScene& scene, const Value& params) {
    const mat4 root =
        scaling(vec3(params["scale"].number())) * uprighting(scene, params["up"].text());
    std::vector<std::pair<const aiNode*, mat4>> nodes = {{scene.mRootNode, root}};
    std::size_t triangles = 0;
    for (std::size_t next = 0; next < nodes.size(); ++next) {
        const aiNode& node = *nodes[next].first;
        const mat4 transform =
            nodes[next].second * glm::transpose(glm::make_mat4(&node.mTransformation.a1));
        nodes[next].second = transform;
        for (const aiNode* child : std::span(node.mChildren, node.mNumChildren)) {
            nodes.emplace_back(child, transform);
        }
        for (const unsigned mesh : std::span(node.mMeshes, node.mNumMeshes)) {
            triangles += scene.mMeshes[mesh]->mNumFaces;
        }
    }
    if (triangles > kMostTriangles) {
        fail("it has {} triangles, over the limit of {}", triangles, kMostTriangles);
    }
    std::map<unsigned, Mesh> meshes;
    for (const auto& [node, transform] : nodes) {
        for (const unsigned index : std::span(node->mMeshes, node->mNumMeshes)) {
            const aiMesh& source = *scene.mMeshes[index];
            meshes[source.mMaterialIndex].append(meshOf(source, transform, params));
        }
    }
    return meshes;
}

const aiScene& readScene(Assimp::Importer& importer, const ModelFiles& files, const Value& params) {
    if (extensionOf(files.name) == "ply") {
        checkPlyHeader(asText(files.contents.at(files.name)));
    }
    importer.SetIOHandler(new GatheredFiles(files));  // the importer owns it
    importer.SetPropertyBool(AI_CONFIG_IMPORT_COLLADA_IGNORE_UP_DIRECTION,
                             params["up"].text() != "auto");
    importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
    const aiScene* scene =
        importer.ReadFile(files.name, aiProcess_ValidateDataStructure | aiProcess_Triangulate);
    if (scene == nullptr || scene->mRootNode == nullptr) {
        fail("{}", importer.GetErrorString());
    }
    return *scene;
}

void checkSize(const Mesh& whole) {
    if (whole.indices.empty()) {
        fail("it has no triangles");
    }
    const vec3 size = whole.bounds().size();
    const float longest = std::max({size.x, size.y, size.z});
    if (longest > kLargestSide || longest < kSmallestSide) {
        fail("it is {:g} m across, outside the limits of {} and {} m; set 'scale'", longest,
             kSmallestSide, kLargestSide);
    }
}

void dress(Part& part, const aiMaterial& source, const Value& params) {
    const std::string name = source.GetName().C_Str();
    const Value* chosen =
        params["materials"].has(name) ? &params["materials"][name] : params.find("material");
    part.material(chosen != nullptr ? chosen->text() : "plastic").paintable().keepUv();
    aiColor3D colour(1);
    if (chosen == nullptr && name != AI_DEFAULT_MATERIAL_NAME &&
        source.Get(AI_MATKEY_COLOR_DIFFUSE, colour) == AI_SUCCESS) {
        part.paint(vec3(colour.r, colour.g, colour.b));
    }
}

/// Fails at a key of `materials` that the scene lacks. Returns warnings.
std::vector<std::string> checkMaterials(const aiScene& scene, const Value& params) {
    std::vector<std::string> names;
    std::vector<std::string> warnings;
    for (const aiMaterial* material : std::span(scene.mMaterials, scene.mNumMaterials)) {
        names.emplace_back(material->GetName().C_Str());
        if (material->GetTextureCount(aiTextureType_DIFFUSE) > 0 && !params.has("material") &&
            !params["materials"].has(names.back())) {
            warnings.push_back(fmt::format(
                "the texture of '{}' is not imported; give it a [material] with 'materials'",
                names.back()));
        }
    }
    for (const std::string& key : params["materials"].keys()) {
        if (std::ranges::count(names, key) == 0) {
            fail("it has no material '{}'{}", key, suggest(key, names));
        }
    }
    return warnings;
}

}  // namespace

std::vector<std::string> addImported(const PartList& parts, const ModelFiles& files,
                                     const Value& params) {
    try {
        Assimp::Importer importer;
        const aiScene& scene = readScene(importer, files, params);
        std::vector<std::string> warnings = checkMaterials(scene, params);
        warnings.insert(warnings.end(), files.warnings.begin(), files.warnings.end());
        const std::map<unsigned, Mesh> meshes = flatten(scene, params);
        Mesh whole;
        for (const auto& [material, mesh] : meshes) {
            whole.append(mesh);
        }
        checkSize(whole);
        const Bounds bounds = whole.bounds();
        const vec3 base(bounds.centre().x, bounds.min.y, bounds.centre().z);
        const PartList placed = parts.at(params["origin"].text() == "base" ? -base : vec3(0));
        for (const auto& [material, mesh] : meshes) {
            dress(placed.add(mesh), *scene.mMaterials[material], params);
        }
        if (const int cells = params["collider_cells"].integer(); cells > 0) {
            for (const Bounds& box : fitBoxes(whole, cells)) {
                placed.collider(box.centre(), box.size(), readSurfaceType(params["surface"]));
            }
        }
        return warnings;
    } catch (const Error& error) {
        params["model"].fail(fmt::format("cannot import {}: {}", files.path, error.what()));
    }
}

}  // namespace salt::importer
