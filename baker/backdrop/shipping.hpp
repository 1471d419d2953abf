#pragma once

#include <vector>

#include "baker/props/prop.hpp"

namespace salt {

/// The ship, the pilot boat and the buoy.
std::vector<Prop> shippingProps();

}  // namespace salt
