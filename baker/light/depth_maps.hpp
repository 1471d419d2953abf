#pragma once

#include "common/math/transform.hpp"
#include "common/texture/texture.hpp"

namespace salt {

struct Model;

/// The depth of what never moves in a level's model, seen through a DepthView of `extent`.
Texture sunDepthMap(const Model& model, const Bounds& extent, vec3 toSun);
Texture rainDepthMap(const Model& model, const Bounds& extent);

}  // namespace salt
