#pragma once

#include <vector>

#include "baker/kinds/mesh/prop.hpp"

namespace salt::library::plants {

/// Trees, shrubs and grass.
std::vector<kinds::mesh::Prop> plantProps();

}  // namespace salt::library::plants
