#pragma once

#include <vector>

#include "baker/kinds/mesh/prop.hpp"

namespace salt::library::props {

/// Props that carry lamps.
std::vector<kinds::mesh::Prop> lightProps();

}  // namespace salt::library::props
