#pragma once

#include <string>
#include <vector>

#include "common/cache/level/level.hpp"
#include "common/cache/level/navigation.hpp"

namespace salt::kinds::level {

/// Fails, at the marker's line in `params` and naming what is in the way, if a relay or an exit is
/// out of reach. Warns of other markers that are, of a relay from which no way leads on, and of a
/// spawn with no room.
void checkReach(const Level& level, const Navigation& navigation, const Value& params,
                std::vector<std::string>& warnings);

}  // namespace salt::kinds::level
