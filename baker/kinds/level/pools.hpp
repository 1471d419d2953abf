#pragma once

#include "baker/base/params.hpp"
#include "common/cache/level/level.hpp"
#include "common/cache/terrain/terrain.hpp"

namespace salt::kinds::level {

/// [level.pool.NAME], for points within `reach` metres of the origin.
Param poolTables(double reach);
std::vector<Pool> readPools(const Value& tables);

/// Warns of each of the level's pools that the ground hides, or whose edge nothing holds.
void checkPools(const Value& tables, const Level& level, const Terrain& ground,
                std::vector<std::string>& warnings);

}  // namespace salt::kinds::level
