#pragma once

#include "runtime/game/tick.hpp"

namespace salt::game {

/// One tick of a gull's circling, attacks and flight, alive or falling.
void updateGull(const Tick& tick, Enemy& gull);

}  // namespace salt::game
