#pragma once

#include <vector>

#include "baker/kinds/mesh/prop.hpp"

namespace salt::library::scenery {

/// The ship, the pilot boat and the buoy.
std::vector<kinds::mesh::Prop> shippingProps();

}  // namespace salt::library::scenery
