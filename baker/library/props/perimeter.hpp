#pragma once

#include <vector>

#include "baker/kinds/mesh/prop.hpp"

namespace salt::library::props {

/// What keeps people and vehicles in their place.
std::vector<kinds::mesh::Prop> perimeterProps();

}  // namespace salt::library::props
