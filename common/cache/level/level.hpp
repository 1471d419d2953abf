#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "common/cache/model/collider.hpp"
#include "common/cache/model/fittings.hpp"
#include "common/core/value.hpp"
#include "common/math/transform.hpp"

// A level is two files: level.json, which is the Level below, and level.glb, which is its geometry.
// The first is in world space, in metres and radians, with linear colours.
namespace salt::inline cache {

constexpr const char* kLevelPath = "level/level.json";
constexpr const char* kLevelModelPath = "level/level.glb";

/// What a node of level.glb is for. No node there has a parent. Most are named as a Placement is,
/// and show its mesh with a transform and a livery; in format 1, each was a cell of merged copies.
enum class NodeRole : std::uint8_t {
    Static,    ///< a prop, less its moving parts
    Ground,    ///< the flat top of the ground slab, where puddles lie
    Backdrop,  ///< scenery beyond the extent
    Mover,     ///< named by one of Level::movers; its vertices are about its pivot
    StandIn,   ///< one of Level::performers as it starts, for what cannot play a clip
    Terrain,   ///< a tile of it; its UVs are texels of its maps (terrain/terrain_data.hpp)
};

/// Reads and writes "role" in a node's extras.
NodeRole readNodeRole(const Value& extras);
Value nodeExtras(NodeRole role);

struct Pose {
    vec3 position{0};  ///< of the feet, or of a prop's origin
    float yaw = 0;
};

struct LevelCamera {
    std::string name;
    vec3 position{0};
    float yaw = 0;
    float pitch = 0;
    float fieldOfView = radians(60);  ///< vertical
    vec3 travel{0};                   ///< how far a slow camera move takes it
};

/// One copy of a mesh. Its geometry is in level.glb already; this says where it went.
struct Placement {
    std::string name;  ///< "stack_a", or "stack_a.3" for one of several
    std::string mesh;  ///< "box", for mesh/box
    vec3 position{0};
    float yaw = 0;
    Bounds bounds;
};

/// One of a copy's label slots, in the world.
struct PlacedLabel {
    LabelSlot slot;
    std::uint32_t seed = 0;  ///< the copy's, so that its slots can agree with each other
};

/// A place that a mission can refer to.
struct Marker {
    std::string name;
    std::string kind;  ///< "relay", "exit", "ammo", or whatever else a recipe says
    vec3 position{0};  ///< on the floor, where a body can stand
    float yaw = 0;
    float radius = 1;
};

enum class Motion : std::uint8_t {
    Spin,   ///< about `axis`, once a `period`
    Sway,   ///< about `axis`, by `angle` either way, once a `period`
    Lever,  ///< about `axis` by `angle`, over a `period`, when its `marker` is used
    Float,  ///< rides the waves
    Swing,  ///< a door: as a lever, and its colliders go with it
    Slide,  ///< a door: along `axis` by `distance`, over a `period`
};

/// Whether a mesh's node with these extras swings or slides. Such a node keeps its own colliders.
bool isDoor(const Value& extras);

/// A node of level.glb that moves about its own origin.
struct Mover {
    std::string node;
    Motion motion = Motion::Spin;
    vec3 axis{0, 1, 0};  ///< in the node's space
    float angle = 0;
    float period = 1;  ///< seconds
    std::string marker;
    float distance = 0;  ///< in the node's space

    /// What a lever or a door does to its node's space once `share` of its period has passed.
    mat4 thrown(float share) const;
};

/// A copy of a mesh that plays one of its clips, over and over. It is only for show: the simulation
/// knows its mesh's colliders, which stand still.
struct Performer {
    std::string name;
    std::string model;  ///< the path of its .glb in the cache
    std::string clip;
    mat4 transform{1};
    float speed = 1;  ///< below 0, it plays backward
    float phase = 0;  ///< the share of the clip that has passed at time 0
    bool castsShadow = true;
    bool afloat = false;

    /// Where it is in a clip of this duration. Both are in seconds.
    float clipTime(float duration, double time) const;
};

/// An upright box that cannot be seen through. A wall's has no thickness.
struct Occluder {
    vec3 centre{0};
    vec3 size{0};
    float yaw = 0;
};

/// A volume under a roof: `box`, turned about its own centre.
struct Room {
    Bounds box;
    float yaw = 0;

    /// Takes the world to where `box` lies on the axes.
    mat4 unturning() const;
    /// 0 inside.
    float distanceTo(vec3 point) const;
};

struct Sea {
    float level = 0;  ///< the height of calm water
    /// The water is everywhere outside these, seen from above, and foams along their edges.
    std::vector<Bounds> shores;
};

/// A rectangle of still water. It shows wherever the ground lies below its surface.
struct Pool {
    vec3 centre{0};  ///< of its surface
    vec2 size{1};    ///< along its own X and Z
    float yaw = 0;
    float depth = 1;    ///< how far down it reaches
    vec3 colour{0};     ///< where it is deep
    float clarity = 1;  ///< the metres of it that hide the bed
    float ripples = 0;  ///< 0 to 1

    /// Whether a point lies over it, in it or under it.
    bool spans(vec3 point) const;
};

struct Level {
    /// Where play happens, and so what shadows and baked light must cover. Bodies stay inside.
    Bounds extent;
    /// The slab, whose top is at ground.max.y. It is among the colliders too.
    Bounds ground;
    Pose spawn;
    std::vector<Collider> colliders;
    std::vector<Occluder> occluders;
    std::vector<LevelCamera> cameras;
    std::vector<Placement> placements;
    std::vector<Lamp> lamps;
    std::vector<PlacedLabel> labels;
    std::vector<Room> indoors;
    /// Each is the column of rain under a hole, from the floor to the roof.
    std::vector<Bounds> roofHoles;
    std::vector<Marker> markers;
    std::vector<Mover> movers;
    std::optional<Sea> sea;
    std::vector<Pool> pools;
    /// A level on terrain may have none. `ground` then lies under the extent's lowest point, and
    /// is neither drawn nor a collider.
    bool hasSlab = true;
    bool hasTerrain = false;
    std::vector<Performer> performers;

    /// Fails, suggesting the nearest name, if there is no such camera.
    const LevelCamera& camera(std::string_view name) const;
    const Marker* findMarker(std::string_view name) const;
    bool isIndoors(vec3 point) const;
    /// The pool whose water holds this point, if any.
    const Pool* poolAt(vec3 point) const;
};

/// In the order of the enumeration.
const std::vector<std::string>& motionNames();
Motion readMotion(const Value& name);

/// The contents of level.json.
Value toValue(const Level& level);
Level readLevel(const Value& document);

}  // namespace salt::inline cache
