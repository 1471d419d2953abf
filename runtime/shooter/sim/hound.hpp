#pragma once

#include "common/cache/collision/body.hpp"
#include "runtime/shooter/sim/tick.hpp"

namespace salt::shooter::sim {

constexpr Cylinder kHoundBody{.radius = 0.33F, .height = 1.1F};

/// One tick of a hound's tactics, attacks and motion, alive or dying.
void updateHound(const Tick& tick, Enemy& hound);

}  // namespace salt::shooter::sim
