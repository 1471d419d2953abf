#pragma once

#include <vector>

#include "baker/kinds/mesh/prop.hpp"

namespace salt::library::props {

/// What moves pallets.
std::vector<kinds::mesh::Prop> vehicleProps();

}  // namespace salt::library::props
