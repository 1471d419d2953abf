#pragma once

#include <vector>

#include "baker/kinds/level/arrange.hpp"
#include "common/cache/level/level.hpp"

namespace salt::kinds::level {

struct MergedLevel {
    Model model;
    std::vector<Mover> movers;
};

/// One node for each square cell that holds a copy, with one primitive for each material and shadow
/// flag. A copy much larger than a cell, and each moving part, gets a node to itself.
/// So do a performer, and each blended part of an imported model, which is sorted by its distance.
///
/// A cell's LODs are put together from its props' own, less the props too small to see from that
/// far. Simplifying the merged cell would look no better and take a hundred times as long.
MergedLevel mergeCopies(const std::vector<Copy>& copies, float cellSize);

/// The index of `material` in the model, which gains it if it has none like it.
std::size_t internMaterial(Model& model, const Material& material);

}  // namespace salt::kinds::level
