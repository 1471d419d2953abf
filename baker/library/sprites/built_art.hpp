#pragma once

#include "baker/kinds/sprite/art.hpp"

namespace salt::library::sprites {

/// Fences, graves and buildings.
std::vector<kinds::sprite::Art> builtArt();

}  // namespace salt::library::sprites
