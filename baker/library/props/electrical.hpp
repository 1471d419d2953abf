#pragma once

#include <vector>

#include "baker/kinds/mesh/prop.hpp"

namespace salt::library::props {

/// Cabinets, fans and the generator.
std::vector<kinds::mesh::Prop> electricalProps();

}  // namespace salt::library::props
