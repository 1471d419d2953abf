#pragma once

#include "runtime/shooter/sim/tick.hpp"

namespace salt::shooter::sim {

/// `closeAfter` is the seconds for which it then stays open, or 0 for ever.
void sendDoor(DoorState& door, bool open, float closeAfter);

/// Where it is now.
vec3 middleOfDoor(const Tick& tick, std::size_t door);

/// A door nudges those in its way aside. Where they cannot go it waits, and then backs off for a
/// while, so that it neither crushes nor pens anybody in.
void moveDoors(const Tick& tick);

}  // namespace salt::shooter::sim
