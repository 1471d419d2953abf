#pragma once

#include <vector>

#include "baker/props/prop.hpp"

namespace salt {

/// What holds liquid or gas.
std::vector<Prop> vesselProps();

}  // namespace salt
