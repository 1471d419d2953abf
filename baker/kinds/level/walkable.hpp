#pragma once

#include <string>
#include <vector>

#include "common/cache/level/level.hpp"
#include "common/cache/level/navigation.hpp"

namespace salt::kinds::level {

/// Every spot that the player can get to from the spawn by walking, jumping, dropping and climbing
/// ladders, and the cover among them. It has no spots if the spawn is walled in or in the air.
Navigation findWalkable(const Level& level);

/// Fails, at the marker's line in `params`, if a relay or an exit is out of reach; warns of other
/// markers that are, and of a spawn with no room.
void checkReach(const Level& level, const Navigation& navigation, const Value& params,
                std::vector<std::string>& warnings);

}  // namespace salt::kinds::level
