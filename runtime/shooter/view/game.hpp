#pragma once

#include "runtime/engine/game/game.hpp"

namespace salt::shooter::view {

/// The first-person game, as the shell plays it.
game::Kind kind();

}  // namespace salt::shooter::view
