#pragma once

#include <vector>

#include "baker/kinds/mesh/prop.hpp"

namespace salt::library::props {

/// What holds liquid or gas.
std::vector<kinds::mesh::Prop> vesselProps();

}  // namespace salt::library::props
