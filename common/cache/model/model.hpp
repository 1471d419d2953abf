#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "common/cache/model/clip.hpp"
#include "common/cache/model/collider.hpp"
#include "common/cache/model/material.hpp"
#include "common/core/buffer.hpp"
#include "common/core/value.hpp"
#include "common/image/image.hpp"
#include "common/math/transform.hpp"

namespace salt::inline cache {

/// The layout on the GPU, and in a .glb that is not packed.
struct Vertex {
    vec3 position;
    vec3 normal;
    /// In metres; a texture's tile size scales it when drawn. Atlases use [0, 1], and so does
    /// an imported material: as in glTF, (0, 0) is the top left corner of its images.
    vec2 uv;
    /// COLOR_0: linear, multiplies the albedo. Alpha is opacity.
    Rgba8 colour;
    /// _PAINT: rgb is an sRGB colour that multiplies the material's tint, so differently painted
    /// things share one material. Alpha a brightens `colour` by 1 + 3a, as glTF stops it at 1.
    /// But with a Material::sway, alpha says how far the vertex moves: see sway.hpp.
    Rgba8 paint;
};
static_assert(sizeof(Vertex) == 40);

/// A coarser set of triangles over the same vertices; none, where all is too small to see.
struct Lod {
    Buffer<std::uint32_t> indices;
    float error = 0;  ///< metres
};

/// The joints that move a vertex: JOINTS_0 and WEIGHTS_0.
struct Influence {
    /// Places in Skin::joints, each at most once; 0 where the weight is 0.
    std::array<std::uint16_t, 4> joints{};
    vec4 weights{1, 0, 0, 0};  ///< they sum to 1
};
static_assert(sizeof(Influence) == 24);

/// What a blend shape adds to each vertex at a weight of 1, before skinning.
struct MorphTarget {
    Buffer<vec3> positions;
    Buffer<vec3> normals;  ///< may be empty
};

struct Primitive {
    std::size_t material = 0;
    bool castsShadow = true;
    /// Its node's Livery::paint replaces the rgb of its vertices' paint.
    bool paintable = false;
    Bounds bounds;
    Buffer<Vertex> vertices;
    Buffer<std::uint32_t> indices;
    std::vector<Lod> lods;  ///< coarsest last
    /// In a skinned node, the index of the one node that moves each vertex; otherwise empty. A
    /// skinned node has no parent and no transform, and its bones descend from one node.
    Buffer<std::uint8_t> bones;
    /// One for each vertex, or none. As in glTF: a unit vector toward a normal map's red, and a w
    /// of 1 or -1 such that cross(normal, tangent) * w points toward its green, up the image.
    Buffer<vec4> tangents;
    /// One for each vertex in a node that has a `skin`; otherwise none. Never beside `bones`.
    Buffer<Influence> influences;
    std::vector<MorphTarget> targets;  ///< one for each of its node's `weights`
};

/// What makes one copy of a mesh look unlike another. livery.hpp applies it.
struct Livery {
    std::optional<std::array<std::uint8_t, 3>> paint;  ///< sRGB
    /// Metres added to the u of tiling textures, so that each copy rusts in its own places.
    float textureShift = 0;

    bool operator==(const Livery&) const = default;
};

/// A piece of geometry, a bone or a named point. Parents come before their children.
///
/// Nodes are instances of one mesh when their primitives hold the very same Buffers, as they do
/// once copied. Such vertices and indices are written, read and uploaded once.
struct Node {
    std::string name;
    int parent = -1;
    mat4 transform{1};
    std::vector<Primitive> primitives;
    Value extras = Value::table();
    /// Any node may have these, and one that a clip moves must. `transform` is then their matrix.
    std::optional<Trs> trs;
    /// Its place in Model::skins, if any. Joints alone place a skinned vertex, so such a node has
    /// no parent and no transform.
    int skin = -1;
    /// Of its primitives' morph targets, where no clip sets them.
    std::vector<float> weights;
    std::vector<std::string> targetNames;  ///< one for each weight, or none
    std::string mesh;                      ///< the name of its primitives, if that is not its own
    Livery livery;
};

struct Skin {
    std::string name;
    /// Nodes, each at most once, that all descend from one node, or are that node.
    std::vector<std::size_t> joints;
    /// For each joint, the way from a vertex as it is stored to that joint's own space.
    Buffer<mat4> inverseBinds;
};

/// What a .glb of the cache holds.
struct Model {
    std::vector<Node> nodes;
    std::vector<Material> materials;
    std::vector<Collider> colliders;
    Value extras = Value::table();
    std::vector<Skin> skins;
    std::vector<AnimationClip> clips;  ///< pose.hpp plays them
};

/// By how much it lengthens the longest of its axes.
float largestScale(const mat4& transform);
/// Each node's transform into the model's space.
std::vector<mat4> restPose(const Model& model);
/// Of all primitives, in the rest pose, morphed and skinned.
Bounds boundsOf(const Model& model);

}  // namespace salt::inline cache
