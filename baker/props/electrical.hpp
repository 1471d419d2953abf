#pragma once

#include <vector>

#include "baker/props/prop.hpp"

namespace salt {

/// Cabinets, fans and the generator.
std::vector<Prop> electricalProps();

}  // namespace salt
