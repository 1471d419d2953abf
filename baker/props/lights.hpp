#pragma once

#include <vector>

#include "baker/props/prop.hpp"

namespace salt {

/// Props that carry lamps.
std::vector<Prop> lightProps();

}  // namespace salt
