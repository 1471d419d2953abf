#pragma once

#include "baker/sprite/art.hpp"

namespace salt::sprites {

/// Fences, graves and buildings.
std::vector<Art> builtArt();

}  // namespace salt::sprites
