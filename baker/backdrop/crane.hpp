#pragma once

#include <vector>

#include "baker/props/prop.hpp"

namespace salt {

/// The ship-to-shore crane, near and far.
std::vector<Prop> craneProps();

}  // namespace salt
