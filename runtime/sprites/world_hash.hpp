#pragma once

#include <string>

#include "common/sprite/scene.hpp"

namespace salt::sprites {

/// Of all that can change how a game goes, and nothing that is only seen. Replays belong to it.
std::string worldHash(const Scene& scene);

}  // namespace salt::sprites
