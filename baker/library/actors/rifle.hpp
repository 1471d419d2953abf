#pragma once

#include <vector>

#include "baker/kinds/mesh/prop.hpp"

namespace salt::library::actors {

std::vector<kinds::mesh::Prop> rifleProps();

}  // namespace salt::library::actors
