#pragma once

#include <vector>

#include "baker/kinds/mesh/prop.hpp"

namespace salt::library::props {

/// The ISO shipping container, in its sizes.
std::vector<kinds::mesh::Prop> containerProps();

}  // namespace salt::library::props
