#pragma once

#include <vector>

#include "baker/kinds/mesh/prop.hpp"

namespace salt::library::scenery {

/// What is seen from far off: the skyline, hills and works.
std::vector<kinds::mesh::Prop> horizonProps();

}  // namespace salt::library::scenery
