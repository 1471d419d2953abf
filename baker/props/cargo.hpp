#pragma once

#include <vector>

#include "baker/props/prop.hpp"

namespace salt {

/// Goods in heaps, on racks and under cover.
std::vector<Prop> cargoProps();

}  // namespace salt
