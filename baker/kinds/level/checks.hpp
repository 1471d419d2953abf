#pragma once

#include <string>
#include <vector>

#include "baker/kinds/level/arrange.hpp"

namespace salt::kinds::level {

/// A warning for each solid copy that rests on nothing, and for each pair that cut into each other.
/// Copies that are `attached` or `afloat` may do both. `fixed` has the slab and the barriers.
std::vector<std::string> findMisplaced(const std::vector<Copy>& copies,
                                       const std::vector<Collider>& fixed, const Terrain& ground);

}  // namespace salt::kinds::level
