#pragma once

#include <vector>

#include "baker/kinds/mesh/prop.hpp"

namespace salt::library::scenery {

/// The quay wall, rails, the gate's canopy, poles and wires.
std::vector<kinds::mesh::Prop> docksideProps();

}  // namespace salt::library::scenery
