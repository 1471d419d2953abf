#pragma once

#include <vector>

#include "baker/kinds/mesh/prop.hpp"

namespace salt::library::props {

/// Pallets, crates and cable reels.
std::vector<kinds::mesh::Prop> timberProps();

}  // namespace salt::library::props
