#pragma once

#include <optional>
#include <vector>

#include "baker/kinds/decals/atlas.hpp"
#include "common/cache/model/fittings.hpp"
#include "common/cache/model/model.hpp"

namespace salt::kinds::decals {

struct Decal {
    LabelSlot slot;  ///< in the world; the picture fills it
    Region region;
    /// Without one, ink is light or dark, whichever stands out from the paint beneath.
    std::optional<vec3> colour;
    float opacity = 1;
};

struct Projected {
    Model model;
    std::vector<std::size_t> missed;  ///< the decals that found no surface
};

/// Cuts each decal from the level's own triangles, so that it follows corrugation and dents. From
/// afar, where those are simplified, it is one flat quad.
Projected project(const std::vector<Decal>& decals, const Model& level);

}  // namespace salt::kinds::decals
