#pragma once

#include "baker/base/params.hpp"
#include "baker/kit/glsl/tokens.hpp"

// A shader declares a parameter as a uniform with a default, and its range and help in a comment:
//
//   uniform float chipSize = 0.02;            // [0.001, 0.1] Metres across
//   uniform vec3 primer = vec3(0.2, 0.1, 0);  // [colour] What shows under the paint
//
// The types are float, int, bool and vec2 to vec4. The recipe's key is the name in snake case.
namespace salt::inline kit::glsl {

/// The unit's parameters. A uniform whose name starts with "bake" is not one: the baker sets it.
Schema readParameters(const Unit& unit);

/// "chip_size" for "chipSize".
std::string snakeCase(std::string_view name);

/// A GLSL literal, such as "2", ".5" or "1e-3f".
double readNumber(const Unit& unit, const Token& token);

}  // namespace salt::inline kit::glsl
