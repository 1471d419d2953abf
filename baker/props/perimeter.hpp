#pragma once

#include <vector>

#include "baker/props/prop.hpp"

namespace salt {

/// What keeps people and vehicles in their place.
std::vector<Prop> perimeterProps();

}  // namespace salt
