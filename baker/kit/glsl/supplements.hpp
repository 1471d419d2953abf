#pragma once

#include <functional>

#include "baker/kit/glsl/tokens.hpp"

// The parts of shaders/bake that few shaders need. Each joins a unit only if the unit names
// something in it, so that other shaders take no longer to plan or compile.
namespace salt::inline kit::glsl {

using BuiltInReader = std::function<File(std::string_view path)>;

/// For each texel, shared equally among the places in the text that take a derivative.
constexpr std::size_t kDerivativeSlots = 256;

/// Those of iTime, iResolution and the like that the author uses and does not declare.
void declareShadertoyInputs(Unit& unit, const BuiltInReader& read);

/// The exact versions of matrices' functions, packing, derivatives and filtering.
void addSupplements(Unit& unit, const BuiltInReader& read);

/// Makes each sampler2D the number of its image.
void numberImages(Unit& unit);

/// Gives each call of a derivative its slots, and writes the salt_restart() that begins each of the
/// passes of shaders/bake/derivatives.glsl by putting the globals back.
void numberDerivatives(Unit& unit);

}  // namespace salt::inline kit::glsl
