#pragma once

#include "common/cache/level/level.hpp"
#include "common/cache/level/navigation.hpp"

namespace salt::kinds::level {

/// Every spot where a body can stand, and the passages that the player can come to. The region of
/// a spot that they cannot get to is -1.
Navigation findSpots(const Level& level);

/// Only the spots that the player can get to from the spawn by walking, jumping, dropping and
/// climbing ladders, and the cover among them. It has none if the spawn is walled in or in the air.
Navigation findWalkable(const Level& level);

}  // namespace salt::kinds::level
