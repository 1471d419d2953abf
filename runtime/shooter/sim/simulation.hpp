#pragma once

#include "runtime/shooter/sim/events.hpp"
#include "runtime/shooter/sim/state.hpp"
#include "runtime/shooter/sim/world.hpp"

// The game is a function from a state and one tick's input to the next state. It has no clock, GL
// or SDL and calls no libm function that differs between CPUs, so inputs alone replay it anywhere.
namespace salt::shooter::sim {

/// Whether the checkpoint names only relays that the mission has. startGame needs that.
bool belongsTo(const Checkpoint& checkpoint, const Mission& mission);

State startGame(const World& world, const Checkpoint& from = {});

/// A game moved into a new bake of its level. The player keeps their place. Unless the mission, the
/// triggers and the walkable grid are the same, all else goes back to the checkpoint.
State carryOver(const World& world, const State& old, bool sameMission);

/// Appends to `events` what happened.
void step(const World& world, const Input& input, State& state, Events& events);

}  // namespace salt::shooter::sim
