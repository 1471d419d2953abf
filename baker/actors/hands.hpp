#pragma once

#include <vector>

#include "baker/props/prop.hpp"

namespace salt {

std::vector<Prop> handProps();

}  // namespace salt
