#pragma once

#include "baker/kit/glsl/tokens.hpp"

namespace salt::inline kit::glsl {

/// A driver walks its syntax tree by recursion, and overflows its stack on a deep one. Chains make
/// it deep with no bracket at all: `a + b + c`, `a ? b : c ? d : e`, `v.xy.yx`, `else if`. This
/// fails where the tree may pass the limit. It reads no grammar, and so errs on the deep side.
void limitDepth(const Unit& unit);

}  // namespace salt::inline kit::glsl
