#pragma once

#include <cstdint>
#include <vector>

#include "baker/kit/geometry/mesh.hpp"

namespace salt::inline kit::geometry {

/// Fewer triangles that stay within about `error` metres of `mesh`. Pieces too small to see at
/// that error are left out, so there may be none. Vertices are added to `mesh` where none of its
/// own has the normal and UV that a new triangle needs.
std::vector<std::uint32_t> simplify(Mesh& mesh, float error);

}  // namespace salt::inline kit::geometry
