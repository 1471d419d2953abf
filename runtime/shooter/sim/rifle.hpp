#pragma once

#include "runtime/shooter/sim/tick.hpp"

namespace salt::shooter::sim {

/// From the eye to the middle of what a melee strike can hit.
constexpr float kMeleeReach = 2.3F;  // metres

/// Aiming, firing, recoil, reloading and the melee strike.
void updateRifle(const Tick& tick, const Input& input);

}  // namespace salt::shooter::sim
