#pragma once

#include <vector>

#include "baker/kinds/mesh/prop.hpp"

namespace salt::library::scenery {

/// The ship-to-shore crane, near and far.
std::vector<kinds::mesh::Prop> craneProps();

}  // namespace salt::library::scenery
