#pragma once

#include <vector>

#include "baker/props/prop.hpp"

namespace salt {

/// Skips, bins and litter.
std::vector<Prop> wasteProps();

}  // namespace salt
