#pragma once

#include <vector>

#include "baker/props/prop.hpp"

namespace salt {

/// The terminal tractor and the trailer that it pulls.
std::vector<Prop> haulageProps();

}  // namespace salt
