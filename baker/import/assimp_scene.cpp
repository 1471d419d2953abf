#include "baker/import/assimp_scene.hpp"

#include <assimp/MemoryIOWrapper.h>
#include <assimp/commonMetaData.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>

#include <algorithm>
#include <assimp/Importer.hpp>
#include <cmath>
#include <glm/gtc/type_ptr.hpp>

#include "common/core/error.hpp"
#include "common/image/colour.hpp"

namespace salt::importer {
namespace {

using namespace geometry;

class GatheredFiles : public Assimp::IOSystem {
  public:
    explicit GatheredFiles(const ModelFiles& files) : files_(files) {}

    static std::string nameOf(const ModelFiles& files) { return "model." + files.format; }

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
            if (const auto found = files_.companions.find(std::string(name));
                found != files_.companions.end()) {
                return &found->second;
            }
        }
        return path == nameOf(files_) ? &files_.model : nullptr;
    }

    const ModelFiles& files_;
};

vec3 toVec3(const aiVector3D& vector) {
    return {vector.x, vector.y, vector.z};
}

mat4 toMat4(const aiMatrix4x4& matrix) {
    return glm::transpose(glm::make_mat4(&matrix.a1));
}

std::vector<vec3> streamOf(const aiVector3D* vectors, unsigned count) {
    std::vector<vec3> stream(vectors != nullptr ? count : 0);
    std::ranges::transform(std::span(vectors, stream.size()), stream.begin(), toVec3);
    return stream;
}

/// Builds a Scene from Assimp's.
class Converter {
  public:
    Converter(const aiScene& source, const std::string& format)
        : source_(source), format_(format), isGltf_(format.starts_with("gl")) {
        aiString generator;
        byBlender_ = source.mMetaData != nullptr && format == "fbx" &&
                     source.mMetaData->Get(AI_METADATA_SOURCE_GENERATOR, generator) &&
                     std::string_view(generator.C_Str()).starts_with("Blender");
        for (std::size_t byte = 0; byte < linearOfByte_.size(); ++byte) {
            linearOfByte_[byte] = srgbToLinear(static_cast<float>(byte) / 255);
        }
    }

    Scene convert() {
        for (const aiTexture* texture : std::span(source_.mTextures, source_.mNumTextures)) {
            const auto* bytes = reinterpret_cast<const std::uint8_t*>(texture->pcData);
            scene_.images.push_back(
                {texture->mFilename.C_Str(),
                 Bytes(bytes, bytes + (texture->mHeight == 0 ? texture->mWidth : 0))});
        }
        for (const aiMaterial* material : std::span(source_.mMaterials, source_.mNumMaterials)) {
            scene_.materials.push_back({material->GetName().C_Str(), lookOf(*material)});
        }
        for (const aiMesh* mesh : std::span(source_.mMeshes, source_.mNumMeshes)) {
            scene_.meshes.push_back({mesh->mName.C_Str(), streamsOf(*mesh)});
        }
        addNodes();
        std::ranges::for_each(scene_.parts, [&](ScenePart& part) { addSkin(part); });
        for (const aiAnimation* clip : std::span(source_.mAnimations, source_.mNumAnimations)) {
            addClip(*clip);
        }
        if (format_ == "dae") {
            scene_.unit = scene_.unitInNodes = glm::length(vec3(scene_.nodes[0].transform[0]));
        }
        return std::move(scene_);
    }

  private:
    SceneMap mapOf(const aiMaterial& material, std::initializer_list<aiTextureType> types) {
        SceneMap map;
        aiString path;
        std::array<aiTextureMapMode, 3> modes{};
        unsigned uvSet = 0;
        const auto* type = std::ranges::find_if(types, [&](aiTextureType each) {
            return material.GetTexture(each, 0, &path, nullptr, &uvSet, nullptr, nullptr,
                                       modes.data()) == AI_SUCCESS &&
                   path.length > 0;
        });
        if (type == types.end()) {
            return map;
        }
        const int embedded = source_.GetEmbeddedTextureAndIndex(path.C_Str()).second;
        map.image = embedded >= 0 ? embedded : scene_.imageNamed(path.C_Str());
        map.uvSet = uvSet < AI_MAX_NUMBER_OF_TEXTURECOORDS ? static_cast<int>(uvSet) : 0;
        const auto wrapOf = [](aiTextureMapMode mode) {
            return mode == aiTextureMapMode_Wrap
                       ? MapWrap::Repeat
                       : (mode == aiTextureMapMode_Mirror ? MapWrap::Mirror : MapWrap::Clamp);
        };
        map.sampler = {.wrapU = wrapOf(modes[0]), .wrapV = wrapOf(modes[1])};
        if (aiUVTransform moved;
            material.Get(AI_MATKEY_UVTRANSFORM(*type, 0), moved) == AI_SUCCESS) {
            map.transform = fromBottomLeft({moved.mTranslation.x, moved.mTranslation.y},
                                           {moved.mScaling.x, moved.mScaling.y});
        }
        return map;
    }

    void addMaps(const aiMaterial& material, Look& look) {
        look[Slot::Albedo] = mapOf(material, {aiTextureType_BASE_COLOR, aiTextureType_DIFFUSE});
        look[Slot::Opacity] = mapOf(material, {aiTextureType_OPACITY});
        look[Slot::Normal] = mapOf(
            material, {aiTextureType_NORMALS, aiTextureType_NORMAL_CAMERA, aiTextureType_HEIGHT});
        look.mayBeHeights = true;
        look[Slot::Occlusion] = mapOf(material, {aiTextureType_AMBIENT_OCCLUSION});
        // Blender writes its roughness map in the place of the shininess.
        look[Slot::Roughness] = mapOf(
            material, {byBlender_ ? aiTextureType_SHININESS : aiTextureType_DIFFUSE_ROUGHNESS});
        look[Slot::Metalness] = mapOf(material, {aiTextureType_METALNESS});
        look[Slot::Emission] =
            mapOf(material, {aiTextureType_EMISSION_COLOR, aiTextureType_EMISSIVE});
    }

    Look lookOf(const aiMaterial& material) {
        const auto number = [&](const char* key, unsigned type, unsigned index, float otherwise) {
            material.Get(key, type, index, otherwise);
            return std::isfinite(otherwise) ? otherwise : 0;
        };
        const auto colour = [&](const char* key, unsigned type, unsigned index, float otherwise) {
            aiColor3D found(otherwise);
            material.Get(key, type, index, found);
            return vec3(found.r, found.g, found.b);
        };
        Look look;
        if (material.GetName() != aiString(AI_DEFAULT_MATERIAL_NAME)) {
            look.paint = colour(AI_MATKEY_COLOR_DIFFUSE, 1);
        }
        addMaps(material, look);
        look.colour = vec4(look[Slot::Albedo].image >= 0 ? vec3(1) : look.paint, 1);
        setOpacity(look, number(AI_MATKEY_OPACITY, 1));
        look.emission = colour(AI_MATKEY_COLOR_EMISSIVE, 0);
        look.roughness = roughnessOfExponent(number(AI_MATKEY_SHININESS, 0));
        // Assimp's roughness is Blender's reading of the exponent, unless the file states one.
        if (byBlender_ || number(AI_MATKEY_SHININESS, -1) < 0) {
            look.roughness = number(AI_MATKEY_ROUGHNESS_FACTOR, look.roughness);
        }
        look.metalness =
            byBlender_ ? number(AI_MATKEY_REFLECTIVITY, 0) : number(AI_MATKEY_METALLIC_FACTOR, 0);
        look.doubleSided = number(AI_MATKEY_TWOSIDED, 0) != 0;
        letMapsDecide(look);
        return look;
    }

    /// Only glTF stores vertex colours in linear light. Most files hold bytes.
    float inLinearLight(float stored) const {
        if (isGltf_ || !(stored >= 0 && stored <= 1)) {
            return stored;
        }
        const float byte = std::round(stored * 255);
        return std::abs(byte - stored * 255) < 1e-3F ? linearOfByte_[static_cast<int>(byte)]
                                                     : srgbToLinear(stored);
    }

    StreamMesh streamsOf(const aiMesh& mesh) const {
        const unsigned count = mesh.mNumVertices;
        StreamMesh streams{streamOf(mesh.mVertices, count), streamOf(mesh.mNormals, count)};
        const int wanted = scene_.materials.at(mesh.mMaterialIndex).look.leadingMap().uvSet;
        const aiVector3D* uvs = mesh.mTextureCoords[mesh.HasTextureCoords(wanted) ? wanted : 0];
        for (const aiVector3D& uv : std::span(uvs, uvs != nullptr ? count : 0)) {
            streams.uvs.emplace_back(uv.x, 1 - uv.y);
        }
        for (const aiColor4D& at :
             std::span(mesh.mColors[0], mesh.HasVertexColors(0) ? count : 0)) {
            streams.colours.emplace_back(inLinearLight(at.r), inLinearLight(at.g),
                                         inLinearLight(at.b), at.a);
        }
        for (unsigned at = 0; at < count && mesh.HasNormals() && mesh.HasTangentsAndBitangents();
             ++at) {
            const vec3 tangent = toVec3(mesh.mTangents[at]);
            const float side =
                glm::dot(glm::cross(streams.normals[at], tangent), toVec3(mesh.mBitangents[at]));
            streams.tangents.emplace_back(tangent, side < 0 ? -1 : 1);
        }
        for (const aiFace& face : std::span(mesh.mFaces, mesh.mNumFaces)) {
            if (face.mNumIndices == 3) {
                streams.indices.insert(streams.indices.end(), face.mIndices, face.mIndices + 3);
            }
        }
        checkTriangles(streams.triangleCount());
        addTargets(mesh, streams);
        addInfluences(mesh, streams);
        return streams;
    }

    static void addTargets(const aiMesh& mesh, StreamMesh& streams) {
        const auto difference = [&](const aiVector3D* moved, unsigned count,
                                    const std::vector<vec3>& base) {
            std::vector<vec3> stream = streamOf(moved, count);
            stream.resize(stream.size() == base.size() ? base.size() : 0);
            for (std::size_t at = 0; at < stream.size(); ++at) {
                stream[at] -= mesh.mMethod == aiMorphingMethod_MORPH_RELATIVE ? vec3(0) : base[at];
            }
            return stream;
        };
        for (const aiAnimMesh* shape : std::span(mesh.mAnimMeshes, mesh.mNumAnimMeshes)) {
            streams.targets.push_back(
                {difference(shape->mVertices, shape->mNumVertices, streams.positions),
                 difference(shape->mNormals, shape->mNumVertices, streams.normals)});
            streams.targets.back().positions.resize(streams.positions.size());
        }
    }

    /// A vertex that no bone moves follows one more joint: the mesh's own node.
    static void addInfluences(const aiMesh& mesh, StreamMesh& streams) {
        streams.influences.resize(mesh.HasBones() ? mesh.mNumVertices : 0, {.weights = vec4(0)});
        for (unsigned joint = 0; joint < mesh.mNumBones; ++joint) {
            const aiBone& bone = *mesh.mBones[joint];
            for (const aiVertexWeight& weight : std::span(bone.mWeights, bone.mNumWeights)) {
                addWeight(streams.influences.at(weight.mVertexId), joint, weight.mWeight);
            }
        }
        shareWeights(streams.influences, mesh.mNumBones);
    }

    void addNodes() {
        std::vector<std::pair<const aiNode*, int>> waiting = {{source_.mRootNode, -1}};
        while (!waiting.empty()) {
            const auto [source, parent] = waiting.back();
            waiting.pop_back();
            const int node =
                scene_.addNode({source->mName.C_Str(), parent, toMat4(source->mTransformation)});
            nodeNamed_.try_emplace(source->mName.C_Str(), node);
            for (const unsigned index : std::span(source->mMeshes, source->mNumMeshes)) {
                const aiMesh& mesh = *source_.mMeshes[index];
                // All the parts of a node have the same morph targets.
                const bool differs = !scene_.parts.empty() &&
                                     std::cmp_equal(scene_.parts.back().node, node) &&
                                     scene_.nodes[node].weights.size() != mesh.mNumAnimMeshes;
                const int holder = differs ? scene_.addNode({mesh.mName.C_Str(), node}) : node;
                SceneNode& added = scene_.nodes[holder];
                for (std::size_t at = added.weights.size(); at < mesh.mNumAnimMeshes; ++at) {
                    added.weights.push_back(mesh.mAnimMeshes[at]->mWeight);
                    added.targetNames.emplace_back(mesh.mAnimMeshes[at]->mName.C_Str());
                }
                scene_.parts.push_back({std::size_t(holder), index, mesh.mMaterialIndex});
            }
            for (unsigned child = source->mNumChildren; child-- > 0;) {
                waiting.emplace_back(source->mChildren[child], node);
            }
        }
    }

    void addSkin(ScenePart& part) {
        const aiMesh& mesh = *source_.mMeshes[part.mesh];
        if (!mesh.HasBones()) {
            return;
        }
        Skin skin{.name = scene_.nodes[part.node].name};
        std::vector<mat4> inverseBinds;
        for (const aiBone* bone : std::span(mesh.mBones, mesh.mNumBones)) {
            const auto found = nodeNamed_.find(bone->mName.C_Str());
            const bool isThere = found != nodeNamed_.end();
            skin.joints.push_back(isThere ? found->second : part.node);
            inverseBinds.push_back(isThere ? toMat4(bone->mOffsetMatrix) : mat4(1));
        }
        const auto isLoose = [&](const Influence& at) { return at.joints[0] == mesh.mNumBones; };
        if (std::ranges::any_of(scene_.meshes[part.mesh].streams.influences, isLoose)) {
            skin.joints.push_back(part.node);
            inverseBinds.emplace_back(1);
        }
        skin.inverseBinds = std::move(inverseBinds);
        part.skin = static_cast<int>(scene_.skins.size());
        scene_.skins.push_back(std::move(skin));
    }

    void addClip(const aiAnimation& source) {
        AnimationClip clip{.name = source.mName.C_Str()};
        const double rate = source.mTicksPerSecond > 0 ? source.mTicksPerSecond : 1;
        std::map<std::size_t, const aiNodeAnim*> tracks;
        for (const aiNodeAnim* track : std::span(source.mChannels, source.mNumChannels)) {
            if (const auto found = nodeNamed_.find(track->mNodeName.C_Str());
                found != nodeNamed_.end()) {
                tracks.try_emplace(found->second, track);
            }
        }
        for (const auto& [node, track] : tracks) {
            scene_.nodes[node].trs = decomposed(scene_.nodes[node].transform);
            const auto add = [&](AnimatedProperty property, const auto* keys, unsigned count) {
                std::vector<float> times;
                std::vector<float> values;
                for (const auto& key : std::span(keys, count)) {
                    times.push_back(static_cast<float>(key.mTime / rate));
                    values.insert(values.end(), {key.mValue.x, key.mValue.y, key.mValue.z});
                    if constexpr (requires { key.mValue.w; }) {
                        values.push_back(key.mValue.w);
                    }
                }
                addChannel(clip, {node, property}, times, std::move(values));
            };
            add(AnimatedProperty::Translation, track->mPositionKeys, track->mNumPositionKeys);
            add(AnimatedProperty::Rotation, track->mRotationKeys, track->mNumRotationKeys);
            add(AnimatedProperty::Scale, track->mScalingKeys, track->mNumScalingKeys);
        }
        scene_.clips.push_back(std::move(clip));
    }

    const aiScene& source_;
    std::string format_;
    bool isGltf_;
    bool byBlender_ = false;
    std::array<float, 256> linearOfByte_{};
    std::map<std::string, std::size_t> nodeNamed_;
    Scene scene_;
};

}  // namespace

Scene readWithAssimp(const ModelFiles& files, bool turnsUpright) {
    Assimp::Importer importer;
    importer.SetIOHandler(new GatheredFiles(files));  // the importer owns it
    importer.SetPropertyBool(AI_CONFIG_IMPORT_COLLADA_IGNORE_UP_DIRECTION, !turnsUpright);
    importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
    importer.SetPropertyBool(AI_CONFIG_IMPORT_FBX_READ_CAMERAS, false);
    importer.SetPropertyBool(AI_CONFIG_IMPORT_FBX_READ_LIGHTS, false);
    importer.SetPropertyBool(AI_CONFIG_IMPORT_FBX_EMBEDDED_TEXTURES_LEGACY_NAMING, true);
    // Its own validation also refuses harmless things, and what matters is checked in the parent.
    const aiScene* scene = importer.ReadFile(GatheredFiles::nameOf(files), 0);
    if (scene == nullptr || scene->mRootNode == nullptr) {
        const std::string_view cause = importer.GetErrorString();
        if (cause.starts_with("No suitable reader")) {
            fail("its contents are not those of a .{} file", files.format);
        }
        if (cause.find("bad_alloc") != std::string_view::npos) {
            throw std::bad_alloc();
        }
        fail("{}", cause);
    }
    for (const aiMesh* mesh : std::span(scene->mMeshes, scene->mNumMeshes)) {
        for (const aiFace& face : std::span(mesh->mFaces, mesh->mFaces ? mesh->mNumFaces : 0)) {
            if (std::ranges::any_of(std::span(face.mIndices, face.mNumIndices),
                                    [&](unsigned index) { return index >= mesh->mNumVertices; })) {
                fail("mesh '{}' has an index out of range for its {} vertices", mesh->mName.C_Str(),
                     mesh->mNumVertices);
            }
        }
    }
    if (std::ranges::none_of(std::span(scene->mMeshes, scene->mNumMeshes), &aiMesh::HasFaces)) {
        fail("it has no triangles");
    }
    scene = importer.ApplyPostProcessing(aiProcess_Triangulate);
    if (scene == nullptr) {
        fail("{}", importer.GetErrorString());
    }
    return Converter(*scene, files.format).convert();
}

UvTransform fromBottomLeft(vec2 offset, vec2 scale) {
    return {.offset = {offset.x, 1 - offset.y - scale.y}, .scale = scale};
}

float roughnessOfExponent(float exponent) {
    return std::sqrt(std::sqrt(2 / (std::max(exponent, 0.0F) + 2)));
}

void setOpacity(Look& look, float opacity) {
    look.colour.a = opacity > 0 && opacity < 1 ? opacity : 1;
    look.alphaMode = look.colour.a < 1 ? AlphaMode::Blend : AlphaMode::Opaque;
}

void letMapsDecide(Look& look) {
    look.roughness = look[Slot::Roughness].image >= 0 ? 1 : look.roughness;
    look.metalness = look[Slot::Metalness].image >= 0 ? 1 : look.metalness;
    if (look[Slot::Emission].image >= 0 && look.emission == vec3(0)) {
        look.emission = vec3(1);
    }
}

}  // namespace salt::importer
