#pragma once

#include <string>
#include <vector>

#include "common/cache/level/triggers.hpp"

namespace salt::kinds::level {

/// The level from which the walkable grid is baked.
Level withDoorsOpen(Level level, const std::vector<Door>& doors);

/// Finds the spots that each door takes away while it is shut.
void doorsOnGrid(const Level& level, const Navigation& grid, std::vector<Door>& doors);

/// Plays the level's triggers through from the spawn. Fails if a relay or an exit stays behind a
/// door, and warns of other markers that do and of triggers that never go off.
void checkDoors(const Level& level, const Navigation& grid, const Triggers& triggers,
                const Value& params, std::vector<std::string>& warnings);

}  // namespace salt::kinds::level
