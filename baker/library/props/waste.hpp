#pragma once

#include <vector>

#include "baker/kinds/mesh/prop.hpp"

namespace salt::library::props {

/// Skips, bins and litter.
std::vector<kinds::mesh::Prop> wasteProps();

}  // namespace salt::library::props
