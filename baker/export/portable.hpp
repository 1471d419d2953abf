#pragma once

#include "common/cache/cache.hpp"
#include "common/cache/level/level.hpp"
#include "common/cache/model/glb_additions.hpp"

namespace salt::exporter {

/// A model in terms that any glTF viewer knows: UVs in repeats, tangents, and PNG textures into
/// which the tint is mixed, with a material for each of the main paints.
struct PortableModel {
    Model model;
    GlbAdditions additions;
    std::vector<std::string> imageNames;  ///< one for each of additions.pngs, safe as a file's name
};

/// `parts` are merged. Maps are taken from their first mip of at most `largestSide`.
PortableModel makePortable(const std::vector<Model>& parts, const std::vector<LevelCamera>& cameras,
                           const Cache& cache, int largestSide);

/// The first mip of at most `largestSide`, as a PNG should show it. `path` says what map it is.
Image<Rgba8> viewableMap(const Cache& cache, const std::string& path, int largestSide);

}  // namespace salt::exporter
