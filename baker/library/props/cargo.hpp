#pragma once

#include <vector>

#include "baker/kinds/mesh/prop.hpp"

namespace salt::library::props {

/// Goods in heaps, on racks and under cover.
std::vector<kinds::mesh::Prop> cargoProps();

}  // namespace salt::library::props
