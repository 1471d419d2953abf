#pragma once

#include "baker/base/params.hpp"
#include "common/cache/model/collider.hpp"

// Colliders that are written by hand, in a mesh, a script or the level.
namespace salt::kinds {

/// All the keys of one but those that give its box.
Schema barrierSchema();

/// The box or the slope in `box`, turned about its centre.
Collider barrierIn(const Bounds& box, const Value& keys);

}  // namespace salt::kinds
