#pragma once

#include <functional>

#include "baker/kit/glsl/tokens.hpp"

// The baker preprocesses for itself. Left to the driver, a macro could hide a declaration or a
// call from the rewrite that makes them exact.
namespace salt::inline kit::glsl {

/// Finds the file that an #include names. `name` has the place of that line; `library` is set for
/// <name> and clear for "name".
using IncludeReader = std::function<File(const Value& name, bool library)>;

/// Joins `parts`, which become the unit's first files, and carries out #include (once a file),
/// #define, #undef, #if and its kin, #error and #pragma. #version, #extension, #line and
/// precision qualifiers are dropped.
Unit preprocess(std::vector<File> parts, const IncludeReader& include);

}  // namespace salt::inline kit::glsl
