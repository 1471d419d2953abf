#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "common/cache/model/collider.hpp"
#include "common/cache/model/material.hpp"
#include "common/core/buffer.hpp"
#include "common/core/value.hpp"
#include "common/image/image.hpp"
#include "common/math/transform.hpp"

namespace salt::inline cache {

/// The layout in a .glb of the cache and on the GPU, so a mapped file uploads as it is.
struct Vertex {
    vec3 position;
    vec3 normal;
    /// In metres; a texture's tile size scales it when drawn. Atlases use [0, 1].
    vec2 uv;
    /// COLOR_0: linear, multiplies the albedo. Alpha is opacity.
    Rgba8 colour;
    /// _PAINT: rgb is an sRGB colour that multiplies the material's tint, so differently painted
    /// things share one material. Alpha a brightens `colour` by 1 + 3a, as glTF stops it at 1.
    Rgba8 paint;
};
static_assert(sizeof(Vertex) == 40);

/// A coarser set of triangles over the same vertices; none, where all is too small to see.
struct Lod {
    Buffer<std::uint32_t> indices;
    float error = 0;  ///< metres
};

struct Primitive {
    std::size_t material = 0;
    bool castsShadow = true;
    /// A placement's colour replaces the rgb of its vertices' paint.
    bool paintable = false;
    Bounds bounds;
    Buffer<Vertex> vertices;
    Buffer<std::uint32_t> indices;
    std::vector<Lod> lods;  ///< coarsest last
    /// In a skinned node, the index of the one node that moves each vertex; otherwise empty. A
    /// skinned node has no parent and no transform, and its bones descend from one node.
    Buffer<std::uint8_t> bones;
};

/// A piece of geometry, a bone or a named point. Parents come before their children.
struct Node {
    std::string name;
    int parent = -1;
    mat4 transform{1};
    std::vector<Primitive> primitives;
    Value extras = Value::table();
};

/// What a .glb of the cache holds.
struct Model {
    std::vector<Node> nodes;
    std::vector<Material> materials;
    std::vector<Collider> colliders;
    Value extras = Value::table();
};

/// Each node's transform into the model's space.
std::vector<mat4> restPose(const Model& model);
/// Of all primitives, in the rest pose.
Bounds boundsOf(const Model& model);

}  // namespace salt::inline cache
