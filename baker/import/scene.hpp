#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "baker/kit/geometry/streams.hpp"

// A model as its file has it, whatever the format, in glTF's conventions.
namespace salt::importer {

constexpr std::size_t kMostTriangles = 5'000'000;
constexpr std::size_t kMostNodes = 200'000;

enum class Slot : std::uint8_t {
    Albedo,
    Opacity,
    Normal,
    Occlusion,
    Roughness,
    Metalness,
    Emission
};
constexpr std::array<std::string_view, 7> kSlotNames = {
    "colour", "opacity", "normal", "occlusion", "roughness", "metalness", "emission"};

struct SceneImage {
    std::string name;
    Blob embedded;  ///< if empty, `name` is a file's, as the model writes it
};

/// How a material reads an image.
struct SceneMap {
    int image = -1;
    int channel = 0;  ///< where one number is wanted
    int uvSet = 0;
    UvTransform transform;
    MapSampler sampler;
};

/// As ImportedMaterial describes. Colours are linear.
struct Look {
    vec3 paint{1};  ///< its colour when its maps are left out
    vec4 colour{1};
    vec3 emission{0};
    float roughness = 1;
    float metalness = 0;
    float normalStrength = 1;
    float occlusionStrength = 1;
    float alphaCutoff = 0.5F;
    /// Its opacity map, if it has one, makes an opaque material a cut-out or blended.
    AlphaMode alphaMode = AlphaMode::Opaque;
    bool doubleSided = false;
    /// The normal map is called a bump map, so if it is grey it holds heights.
    bool mayBeHeights = false;
    std::array<SceneMap, kSlotNames.size()> maps;

    SceneMap& operator[](Slot slot) { return maps[static_cast<int>(slot)]; }
    const SceneMap& operator[](Slot slot) const { return maps[static_cast<int>(slot)]; }
    /// The first map that it has, whose UVs and sampler serve for all.
    const SceneMap& leadingMap() const;
    /// Also makes harmless the number that the map was to multiply.
    void dropMap(Slot slot);
};

struct SceneMaterial {
    std::string name;
    Look look;
};

/// Nodes are listed depth first.
struct SceneNode {
    std::string name;
    int parent = -1;
    mat4 transform{1};
    /// A step on the way to its only child, and no object of the artist's.
    bool isPivot = false;
    /// What a clip changes. It stands for `transform` and the pivots above, together.
    std::optional<Trs> trs;
    std::vector<float> weights;  ///< one for each morph target of each of its parts
    std::vector<std::string> targetNames;
};

struct SceneMesh {
    std::string name;
    geometry::StreamMesh streams;
};

/// A mesh where a node shows it.
struct ScenePart {
    std::size_t node = 0;
    std::size_t mesh = 0;
    std::size_t material = 0;
    int skin = -1;
};

struct Scene {
    std::vector<SceneNode> nodes;
    std::vector<SceneMesh> meshes;
    std::vector<ScenePart> parts;
    std::vector<SceneMaterial> materials;
    std::vector<SceneImage> images;
    std::vector<Skin> skins;
    std::vector<AnimationClip> clips;
    float unit = 1;         ///< the metres that the file says one of its units is
    float unitInNodes = 1;  ///< what its nodes already multiply by for that
    vec3 up{0, 1, 0};
    float creaseAngle = 35;  ///< in degrees: how its format shades a mesh that has no normals

    /// Fails past the limit.
    int addNode(SceneNode node);
    /// Of a file that the model names.
    int imageNamed(const std::string& name);
    /// Each node's transform, after `root`.
    std::vector<mat4> placedNodes(const mat4& root) const;
    /// Of `part` in the pose that was saved, where `placed` is from placedNodes(). Its vertices and
    /// triangles keep their numbers. `instead` is a mesh made from the part's own.
    geometry::Mesh placedMesh(const ScenePart& part, const std::vector<mat4>& placed,
                              const geometry::StreamMesh* instead = nullptr) const;
};

/// Fails if `count` is over the limit.
void checkTriangles(std::size_t count);

/// Keeps the four greatest weights.
void addWeight(Influence& influence, std::size_t joint, float weight);
/// Makes each vertex's weights sum to 1. One that has none follows the joint `otherwise`; returns
/// whether any does.
bool shareWeights(std::vector<Influence>& influences, std::size_t otherwise);

/// Adds a channel whose keys are put in the form that AnimationChannel asks for.
void addChannel(AnimationClip& clip, AnimationChannel target, const std::vector<float>& times,
                std::vector<float> values);
/// The cubic from one value to another, with those slopes, `share` of the way along.
float hermite(float from, float leaving, float to, float arriving, float share);
/// Of a transform that has no shear.
Trs decomposed(const mat4& transform);

}  // namespace salt::importer
