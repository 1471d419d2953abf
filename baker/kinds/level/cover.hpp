#pragma once

#include <vector>

#include "common/cache/level/navigation.hpp"
#include "common/cache/model/collider.hpp"

namespace salt::kinds::level {

/// Spots behind something that is low enough to fire over, or near the edge of something that is
/// not. Those that face the same way are at least 1.5 m apart.
std::vector<CoverPoint> findCover(const Navigation& grid, const std::vector<Collider>& colliders);

}  // namespace salt::kinds::level
