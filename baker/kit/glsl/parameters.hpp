#pragma once

#include "baker/base/params.hpp"
#include "baker/kit/glsl/tokens.hpp"

// A shader declares a parameter as a uniform with a default, and its range and help in a comment:
//
//   uniform float chipSize = 0.02;            // [0.001, 0.1] Metres across
//   uniform vec3 primer = vec3(0.2, 0.1, 0);  // [colour] What shows under the paint
//
// The types are float, int, bool and vec2 to vec4. The recipe's key is the name in snake case.
// A sampler2D is a parameter too, whose value names an image:
//
//   uniform sampler2D mask;                   // [data, clamp] Where the paint is
namespace salt::inline kit::glsl {

constexpr std::size_t kMostImages = 16;

/// How a shader asks to read an image.
struct ImageParameter {
    enum class Wrap { Repeat, Clamp, Mirror };

    std::string key;
    std::string options;  ///< as declared, in a fixed order
    bool colour = true;
    Wrap wrap = Wrap::Repeat;
    bool nearest = false;
    bool flipped = false;
};

/// The unit's parameters. A uniform whose name starts with "bake" is not one: the baker sets it.
Schema readParameters(const Unit& unit);

/// In the order of their declarations.
std::vector<ImageParameter> readImageParameters(const Unit& unit);

/// "chip_size" for "chipSize".
std::string snakeCase(std::string_view name);

/// A GLSL literal, such as "2", ".5" or "1e-3f".
double readNumber(const Unit& unit, const Token& token);

}  // namespace salt::inline kit::glsl
