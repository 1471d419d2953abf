#pragma once

#include <vector>

#include "baker/kinds/mesh/prop.hpp"

namespace salt::library::props {

/// Workshop furniture and the ammunition box.
std::vector<kinds::mesh::Prop> workshopProps();

}  // namespace salt::library::props
