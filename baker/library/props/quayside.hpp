#pragma once

#include <vector>

#include "baker/kinds/mesh/prop.hpp"

namespace salt::library::props {

/// What is fixed to a quay or lies about on it.
std::vector<kinds::mesh::Prop> quaysideProps();

}  // namespace salt::library::props
