#pragma once

#include <vector>

#include "baker/kinds/mesh/prop.hpp"

namespace salt::library::scenery {

/// Far things that the renderer animates, from numbers in their UVs.
std::vector<kinds::mesh::Prop> lightAndBirdProps();

}  // namespace salt::library::scenery
