#pragma once

#include "common/cache/collision/body.hpp"
#include "runtime/shooter/sim/tick.hpp"

namespace salt::shooter::sim {

constexpr Cylinder kGullBody{.radius = 0.33F, .height = 0.5F};
constexpr vec3 kGullBelly(0, -0.25F, 0);

/// One tick of a gull's circling, attacks and flight, alive or falling.
void updateGull(const Tick& tick, Enemy& gull);

}  // namespace salt::shooter::sim
