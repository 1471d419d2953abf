#pragma once

#include <functional>
#include <vector>

#include "common/math/vectors.hpp"

namespace salt::inline kit::geometry {

/// Cuts `bounds` into `cells`, and gives up to `most` large boxes of those that `holds` is true of.
/// Each takes in as many further cells as it can, and they may overlap.
std::vector<Bounds> boxesOfCells(const Bounds& bounds, ivec3 cells, std::size_t most,
                                 const std::function<bool(const Bounds& cell)>& holds);

}  // namespace salt::inline kit::geometry
