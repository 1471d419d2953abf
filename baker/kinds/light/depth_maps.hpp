#pragma once

#include "common/cache/texture/texture.hpp"
#include "common/math/transform.hpp"

namespace salt::inline cache {
struct Model;
}

namespace salt::kinds::light {

/// The depth of what never moves in a level's model, seen through a DepthView of `extent`.
Texture sunDepthMap(const Model& model, const Bounds& extent, vec3 toSun);
Texture rainDepthMap(const Model& model, const Bounds& extent);

}  // namespace salt::kinds::light
