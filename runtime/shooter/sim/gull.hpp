#pragma once

#include "runtime/shooter/sim/tick.hpp"

namespace salt::shooter::sim {

/// One tick of a gull's circling, attacks and flight, alive or falling.
void updateGull(const Tick& tick, Enemy& gull);

}  // namespace salt::shooter::sim
