#pragma once

#include "runtime/shooter/sim/tick.hpp"

// What both kinds of machine notice and believe, and where they go when they are not fighting.
namespace salt::shooter::sim {

/// Sight, hearing and the changes of Awareness.
void perceive(const Tick& tick, Enemy& enemy);
/// It learns where the player is, and tells those near it.
void engage(const Tick& tick, Enemy& enemy);

/// Plans a route. The next plan is due in about `patience` seconds.
void goTo(const Tick& tick, Enemy& enemy, vec3 goal, float patience);
/// Patrols, investigates or searches: keeps Mind::route leading somewhere.
void roam(const Tick& tick, Enemy& enemy);
/// Turns the gaze, and the body after it or else along its way.
void turnHead(const Tick& tick, Enemy& enemy);
/// A push, of up to about unit length, away from the machines of its kind that are within `room`.
vec3 elbowRoom(const State& state, const Enemy& enemy, float room);

}  // namespace salt::shooter::sim
