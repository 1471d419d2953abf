#pragma once

#include "baker/base/params.hpp"

// How a recipe spells a colour. See docs/recipes.md.
namespace salt::inline base {

namespace param {

/// As colour(), for light that is given off, which may be many times white.
Param radiance(Name name, Name fallback, Name help);

}  // namespace param

/// The linear colour of "#rrggbb" or "#rgb".
Value readHexColour(const Param& declared, const Value& given);

/// Fails, with the hex spelling, if a list of three numbers is sRGB from 0 to 255, not linear.
void refuseByteColour(const Param& declared, const Value& given);

}  // namespace salt::inline base
