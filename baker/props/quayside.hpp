#pragma once

#include <vector>

#include "baker/props/prop.hpp"

namespace salt {

/// What is fixed to a quay or lies about on it.
std::vector<Prop> quaysideProps();

}  // namespace salt
