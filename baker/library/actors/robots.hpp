#pragma once

#include <vector>

#include "baker/kinds/mesh/prop.hpp"

namespace salt::library::actors {

std::vector<kinds::mesh::Prop> robotProps();

}  // namespace salt::library::actors
