#pragma once

#include <vector>

#include "baker/props/prop.hpp"

namespace salt {

/// Pallets, crates and cable reels.
std::vector<Prop> timberProps();

}  // namespace salt
