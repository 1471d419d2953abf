#pragma once

#include <vector>

#include "baker/kinds/mesh/prop.hpp"

namespace salt::library::scenery {

/// The warehouse.
std::vector<kinds::mesh::Prop> warehouseProps();

}  // namespace salt::library::scenery
