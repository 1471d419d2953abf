#pragma once

#include "baker/graph/asset.hpp"

// The pictures of the runtime's particles and bullet holes, in fixed grids; see docs/decals.md.
namespace salt::decals {

struct EffectAtlas {
    std::string folder;
    int cell = 128;  ///< texels a side
    std::uint32_t seed = 0;
};

std::vector<OutputFile> bakeSmoke(const EffectAtlas& atlas);
std::vector<OutputFile> bakeAdditive(const EffectAtlas& atlas);
std::vector<OutputFile> bakeHoles(const EffectAtlas& atlas);

}  // namespace salt::decals
