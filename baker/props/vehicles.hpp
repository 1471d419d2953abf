#pragma once

#include <vector>

#include "baker/props/prop.hpp"

namespace salt {

/// What moves pallets.
std::vector<Prop> vehicleProps();

}  // namespace salt
