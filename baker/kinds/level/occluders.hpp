#pragma once

#include <vector>

#include "baker/kinds/level/arrange.hpp"
#include "common/cache/level/level.hpp"

namespace salt::kinds::level {

/// Boxes that cannot be seen through, upright, inside the copies' large colliders. A collider says
/// only that a body cannot pass, as at a rack or a fence, so each is checked against its mesh.
std::vector<Occluder> findOccluders(const std::vector<Copy>& copies);

}  // namespace salt::kinds::level
