#pragma once

#include "baker/base/params.hpp"
#include "common/math/vectors.hpp"

namespace salt::kinds::level {

/// [level.scatter.NAME].
Param scatterTables();

/// For a resolved [level]: checks what the schema cannot, and refuses too many tries.
void checkScatters(const Value& level);

/// The rectangle of X and Z that a scatter of that level covers, as its two corners.
std::pair<vec2, vec2> areaOf(const Value& scatter, const Value& level);

}  // namespace salt::kinds::level
