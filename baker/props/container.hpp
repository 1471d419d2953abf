#pragma once

#include <vector>

#include "baker/props/prop.hpp"

namespace salt {

/// The ISO shipping container, in its sizes.
std::vector<Prop> containerProps();

}  // namespace salt
