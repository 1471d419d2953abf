#pragma once

#include "baker/sprite/art.hpp"

namespace salt::sprites {

/// Trees, people and flames.
std::vector<Art> livingArt();

}  // namespace salt::sprites
