#pragma once

#include "baker/kinds/sprite/art.hpp"

namespace salt::library::sprites {

/// Trees, people and flames.
std::vector<kinds::sprite::Art> livingArt();

}  // namespace salt::library::sprites
