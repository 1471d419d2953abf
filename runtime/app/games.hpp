#pragma once

#include "runtime/engine/game/game.hpp"

namespace salt::app {

/// Those of this build. Of two with an equal claim to a cache, the earlier plays it.
const std::vector<game::Kind>& allGames();

}  // namespace salt::app
