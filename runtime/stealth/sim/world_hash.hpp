#pragma once

#include <string>

#include "common/cache/sprites/scene.hpp"

namespace salt::stealth::sim {

/// Of all that can change how a game goes, and nothing that is only seen. Replays belong to it.
std::string worldHash(const sprites::Scene& scene);

}  // namespace salt::stealth::sim
