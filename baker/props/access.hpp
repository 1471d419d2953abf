#pragma once

#include <vector>

#include "baker/props/prop.hpp"

namespace salt {

/// Stairs, catwalks and ladders.
std::vector<Prop> accessProps();

}  // namespace salt
