#pragma once

#include <vector>

#include "baker/props/prop.hpp"

namespace salt {

/// The quay wall, rails, the gate's canopy, poles and wires.
std::vector<Prop> docksideProps();

}  // namespace salt
