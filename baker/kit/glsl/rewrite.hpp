#pragma once

#include "baker/kit/glsl/tokens.hpp"

// Plain GLSL lets a driver reorder arithmetic and approximate its built-in functions, so its
// results change with Mesa's version and the CPU. This rewrite takes that freedom away:
//
//   - every variable, parameter, condition and return value becomes `precise`;
//   - each loosely specified built-in, and each conversion to an integer, calls its counterpart
//     salt_<name> in shaders/bake/exact.glsl, and those that have none are refused;
//   - a variable with no initialiser, or an `out` parameter, starts as zero, or as
//     salt_default<Type>() if that exists;
//   - every loop counts its turns, so that an endless one is reported and not silently cut short.
//
// It works on tokens and knows no types; what is not valid GLSL is left for the driver to report.
namespace salt::inline kit::glsl {

struct Rewritten {
    /// GLSL, without a #version line.
    std::string text;
    /// Each line of the text stands for one token of the unit, so a driver's error points at that.
    std::vector<std::size_t> lineOrigins;
    /// At least as many tokens as the largest function has once its calls are inlined.
    std::size_t inlinedTokens = 0;
    bool takesDerivatives = false;
};

/// The unit must be an ExactShader's. Built-in functions that bakeTexel does not reach are
/// left out, which spares the driver most of its work. A loop's number is its token's index.
Rewritten rewriteExactly(const Unit& unit);

}  // namespace salt::inline kit::glsl
