#pragma once

#include <vector>

#include "baker/kinds/mesh/prop.hpp"

namespace salt::library::scenery {

/// The terminal tractor and the trailer that it pulls.
std::vector<kinds::mesh::Prop> haulageProps();

}  // namespace salt::library::scenery
