#pragma once

#include <vector>

#include "baker/props/prop.hpp"

namespace salt {

/// The warehouse.
std::vector<Prop> warehouseProps();

}  // namespace salt
