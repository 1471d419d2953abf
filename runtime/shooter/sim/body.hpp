#pragma once

#include <optional>

#include "runtime/shooter/sim/collision.hpp"

// Things that walk are upright cylinders. A box would catch on every slice of a prop that is
// turned off-axis; a cylinder glides along them.
namespace salt::shooter::sim {

struct Cylinder {
    float radius = 0;
    float height = 0;
};

struct Floor {
    float height = 0;
    SurfaceType surface = SurfaceType::Concrete;
};

/// Whether the cylinder, standing at `feet`, overlaps no box.
bool fits(const Collision& collision, Cylinder body, vec3 feet);

/// The highest top of a box under any part of the cylinder, from `feet` to `depth` below them.
std::optional<Floor> floorUnder(const Collision& collision, Cylinder body, vec3 feet, float depth);

/// How far the cylinder can rise, up to `rise`.
float headroom(const Collision& collision, Cylinder body, vec3 feet, float rise);

/// Moves level for `seconds`, along walls and up ledges of at most `step`. The velocity loses what
/// led into a wall. A cylinder that fitted before fits afterwards.
void slide(const Collision& collision, Cylinder body, float step, float seconds, vec3& feet,
           vec3& velocity);

/// Moves up or down for a tick under `gravity`, stopping at a ceiling. Returns the floor that it
/// came down on, if any.
std::optional<Floor> drop(const Collision& collision, Cylinder body, float gravity, vec3& feet,
                          vec3& velocity);

}  // namespace salt::shooter::sim
