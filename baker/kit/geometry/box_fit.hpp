#pragma once

#include <vector>

#include "baker/kit/geometry/mesh.hpp"

namespace salt::inline kit::geometry {

/// Boxes that enclose the mesh and whatever it shuts in, but leave its arches and gaps open. The
/// mesh is cut on a grid with at most `cells` along its longest side; runs of filled cells are
/// joined, and each box shrinks to what it holds. None is thinner than 2 cm.
std::vector<Bounds> fitBoxes(const Mesh& mesh, int cells);

}  // namespace salt::inline kit::geometry
