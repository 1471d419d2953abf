#pragma once

#include <vector>

#include "baker/props/prop.hpp"

namespace salt {

/// The structures and scenery of this folder, for propCatalogue().
std::vector<Prop> backdropProps();

}  // namespace salt
