#pragma once

#include "baker/base/params.hpp"
#include "common/cache/level/level.hpp"

namespace salt::kinds::level {

/// [level.pool.NAME], for points within `reach` metres of the origin.
Param poolTables(double reach);
std::vector<Pool> readPools(const Value& tables);

}  // namespace salt::kinds::level
