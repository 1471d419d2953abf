#pragma once

#include <vector>

#include "baker/kinds/level/arrange.hpp"

namespace salt::kinds::level {

/// Gives each copy whose placement names a clip its `posed` shape and, unless it stands still, its
/// `performer`. Fails if a mesh that such a placement could draw lacks the clip.
void castClips(std::vector<Copy>& copies, const Shapes& shapes, const Value& places);

}  // namespace salt::kinds::level
