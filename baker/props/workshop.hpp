#pragma once

#include <vector>

#include "baker/props/prop.hpp"

namespace salt {

/// Workshop furniture and the ammunition box.
std::vector<Prop> workshopProps();

}  // namespace salt
