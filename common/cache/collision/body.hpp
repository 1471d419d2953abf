#pragma once

#include <optional>

#include "common/cache/collision/collision.hpp"

// Things that walk are upright cylinders, which glide along walls at any angle. Their flat base
// rests on the highest point under it: on a slope, that is at its rim.
namespace salt::inline cache {

struct Cylinder {
    float radius = 0;
    float height = 0;
};

struct Floor {
    float height = 0;
    SurfaceType surface = SurfaceType::Concrete;
    vec3 normal{0, 1, 0};
    /// Otherwise it is too steep to stand on, and the body slides off.
    bool firm = true;
    const Collider* collider = nullptr;
};

/// Whether the cylinder, standing at `feet`, overlaps nothing.
bool fits(const Collision& collision, Cylinder body, vec3 feet);
/// What it overlaps there, or null.
const Collider* obstacleAt(const Collision& collision, Cylinder body, vec3 feet);

/// The highest point under any part of the cylinder, from `feet` to `depth` below them.
std::optional<Floor> floorUnder(const Collision& collision, Cylinder body, vec3 feet, float depth);

/// Whether `feet` rest on a floor, or on a steep face that levels off below the height `limit`.
bool levelsOffBelow(const Collision& collision, Cylinder body, vec3 feet, float limit);

/// The level, unit way to a ladder that is within `reach` of the axis, anywhere from `lowest` to a
/// metre above the feet; or zero.
vec3 ladderBeside(const Collision& collision, vec3 feet, float lowest, float reach);

/// How far the cylinder can rise, up to `rise`.
float headroom(const Collision& collision, Cylinder body, vec3 feet, float rise);

/// Moves level for `seconds`, along walls, up slopes and up ledges of at most `step`. The velocity
/// loses what led into a wall. A cylinder that fitted before fits afterwards.
void slide(const Collision& collision, Cylinder body, float step, float seconds, vec3& feet,
           vec3& velocity);

/// Moves up or down for `seconds` under `gravity`, stopping at a ceiling. Returns the firm floor
/// that it came down on, if any; one that is too steep turns the velocity downhill.
std::optional<Floor> drop(const Collision& collision, Cylinder body, float gravity, float seconds,
                          vec3& feet, vec3& velocity);

/// Moves a cylinder that something has moved into to the nearest place beside it where it fits,
/// passing through no wall. Returns false, and leaves it, if there is none within a metre.
bool shove(const Collision& collision, Cylinder body, vec3& feet);

}  // namespace salt::inline cache
