#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "common/cache/level/level.hpp"
#include "common/cache/model/model.hpp"
#include "common/cache/terrain/terrain.hpp"

namespace salt::kinds::level {

/// Collider::owner.
constexpr const char* kTerrainOwner = "the terrain";
/// The same, for what the mover of this name carries. In a mesh, that is the node's own name.
std::string ownerOfDoor(const std::string& mover);

/// A mesh asset, ready to be placed.
struct Shape {
    explicit Shape(Model read);

    Model source;                      ///< with its skins, morph targets and clips
    Model model;                       ///< rigid, in the pose that it was saved in
    std::vector<mat4> nodeTransforms;  ///< from each node's space to the model's
    Bounds bounds;                     ///< of what is drawn
    Bounds body;                       ///< of its colliders, or `bounds` if it has none
};

/// By [mesh] name.
using Shapes = std::map<std::string, Shape>;

/// One copy of a shape in the world. It points into the shapes and the resolved [level].
struct Copy {
    std::string name;
    std::string mesh;
    const Shape* shape = nullptr;
    const Value* place = nullptr;  ///< its [level.place.NAME]
    mat4 transform{1};
    float yaw = 0;
    std::optional<vec3> paint;
    std::uint32_t seed = 0;
    float coarsening = 0;  ///< metres by which its finest level of detail may be off
    /// With a clip: the shape as the clip starts. Where the copy goes, and what it collides with,
    /// follow `shape` alone.
    std::shared_ptr<const Shape> posed;
    /// With a clip that moves.
    std::optional<Performer> performer;

    bool is(std::string_view flag) const { return (*place)[flag].flag(); }
    vec3 stretch() const { return (*place)["stretch"].vec3(); }
    bool isSolid() const { return is("solid") && !is("backdrop"); }
    Bounds bounds() const { return transformBounds(transform, shape->bounds); }
    /// Its shape's, in the world, whether it is solid or not.
    std::vector<Collider> colliders() const;
};

struct Arrangement {
    std::vector<Copy> copies;
    std::vector<Collider> colliders;  ///< the fixed ones, then the copies'
    std::vector<std::string> warnings;
};

/// Expands each [level.place.NAME] into copies. Each has its own random stream, so adding one
/// moves no other, except that what is dropped or scattered comes last and makes room for the rest.
Arrangement arrange(const Value& places, const Shapes& shapes, const std::vector<Collider>& fixed,
                    std::uint32_t seed, const Terrain& ground = Terrain());

}  // namespace salt::kinds::level
