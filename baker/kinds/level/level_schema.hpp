#pragma once

#include "baker/base/params.hpp"

namespace salt::kinds::level {

/// The keys of [level].
Schema levelSchema();

/// Checks [level] as written and fills in its defaults. Where a placement takes a list of meshes,
/// paints or stack heights, one alone may be written bare. Refuses a level past the stated limits.
Value resolveLevel(const Value& written);

}  // namespace salt::kinds::level
