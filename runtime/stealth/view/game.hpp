#pragma once

#include "runtime/engine/game/game.hpp"

namespace salt::stealth::view {

/// The sprite game, as the shell plays it.
game::Kind kind();

}  // namespace salt::stealth::view
