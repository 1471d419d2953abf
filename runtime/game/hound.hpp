#pragma once

#include "runtime/game/tick.hpp"

namespace salt::game {

/// One tick of a hound's tactics, attacks and motion, alive or dying.
void updateHound(const Tick& tick, Enemy& hound);

}  // namespace salt::game
