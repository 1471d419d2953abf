#pragma once

#include "common/cache/level/triggers.hpp"
#include "runtime/shooter/sim/tick.hpp"

namespace salt::shooter::sim {

/// As the mission starts, or as the checkpoint left them.
Works worksAt(const World& world, const Checkpoint& checkpoint);

/// Brings the world's doors to where the state has them. Call it before any query on a state.
void poseDoors(const World& world, const Works& works);

/// Whether it has all that it needs, and is not spent.
bool isArmed(const Trigger& trigger, std::size_t index, const Works& works);
/// Whether it would open its doors now, and not close them.
bool wouldOpen(const Trigger& trigger, const Works& works);

/// Sets off what the player has entered, left or used, and moves the doors.
void updateTriggers(const Tick& tick, const Input& input);

}  // namespace salt::shooter::sim
