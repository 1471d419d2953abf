#pragma once

#include "runtime/shooter/sim/tick.hpp"

namespace salt::shooter::sim {

/// One tick of a hound's tactics, attacks and motion, alive or dying.
void updateHound(const Tick& tick, Enemy& hound);

}  // namespace salt::shooter::sim
