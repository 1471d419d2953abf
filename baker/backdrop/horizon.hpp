#pragma once

#include <vector>

#include "baker/props/prop.hpp"

namespace salt {

/// What is seen from far off: the skyline, hills, works, lights and birds.
std::vector<Prop> horizonProps();

}  // namespace salt
