#pragma once

#include "baker/kit/glsl/tokens.hpp"

namespace salt::inline kit::glsl {

/// The words that bring in a matrix with a side above 2.
inline constexpr std::string_view kLargeMatrices =
    " mat3 mat4 mat2x3 mat2x4 mat3x2 mat3x3 mat3x4 mat4x2 mat4x3 mat4x4 outerProduct ";

/// A driver may add the terms of a matrix product in any order, and with more than two the order
/// shows. This turns each `*` and `*=` that may have such a matrix on either side into a call of
/// shaders/bake/matrices.glsl. That takes other types too, so to mistake one for a matrix is
/// harmless.
void callProducts(Unit& unit);

}  // namespace salt::inline kit::glsl
