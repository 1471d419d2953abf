#pragma once

#include "runtime/shooter/sim/tick.hpp"

namespace salt::shooter::sim {

/// The same player, lifted out of any box, or else moved to the spawn.
Player settled(const World& world, Player player);

/// Moving, healing, falling, the sea, and sinking to the ground in death.
void updatePlayer(const Tick& tick, const Input& input);

/// `towardCause` is unit, or zero.
void hurtPlayer(const Tick& tick, float points, vec3 towardCause = vec3(0));

/// Where machines aim.
vec3 chestOf(const Player& player);

}  // namespace salt::shooter::sim
