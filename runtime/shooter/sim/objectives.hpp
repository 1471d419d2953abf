#pragma once

#include "runtime/shooter/sim/tick.hpp"

namespace salt::shooter::sim {

/// Puts out the patrols that the checkpoint leaves, and sends the wave that its last cut brought.
void beginMission(const Tick& tick);

/// Relays, waves, ammunition, the radio and the exit.
void updateMission(const Tick& tick, const Input& input);

}  // namespace salt::shooter::sim
