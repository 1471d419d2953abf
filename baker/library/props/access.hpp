#pragma once

#include <vector>

#include "baker/kinds/mesh/prop.hpp"

namespace salt::library::props {

/// Stairs, catwalks and ladders.
std::vector<kinds::mesh::Prop> accessProps();

}  // namespace salt::library::props
