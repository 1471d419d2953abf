#pragma once

#include <vector>

#include "baker/kinds/mesh/prop.hpp"

namespace salt::library::actors {

std::vector<kinds::mesh::Prop> handProps();

}  // namespace salt::library::actors
