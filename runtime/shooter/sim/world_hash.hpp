#pragma once

#include <string>

#include "runtime/shooter/sim/world.hpp"

namespace salt::shooter::sim {

/// Of all that can change how a game goes, and nothing that is only seen, heard or read. Replays
/// and checkpoints belong to it.
std::string worldHash(const World& world);

}  // namespace salt::shooter::sim
