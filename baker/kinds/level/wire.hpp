#pragma once

#include <string>

#include "baker/kinds/level/assemble.hpp"
#include "baker/kinds/shared/regions.hpp"
#include "common/cache/level/triggers.hpp"

namespace salt::kinds::level {

/// The triggers of a resolved [level], and the doors that they move or that start open. Any other
/// door is a wall. The doors' spots are left to doorsOnGrid().
Triggers wire(const Value& params, const AssembledLevel& built, const Terrain& ground);

}  // namespace salt::kinds::level
