#pragma once

#include "baker/pipeline/graph/asset.hpp"

// The pictures of the runtime's particles and bullet holes, in fixed grids; see docs/decals.md.
namespace salt::kinds::decals {

struct EffectAtlas {
    std::string folder;
    int cell = 128;  ///< texels a side
    std::uint32_t seed = 0;
};

std::vector<pipeline::OutputFile> bakeSmoke(const EffectAtlas& atlas);
std::vector<pipeline::OutputFile> bakeAdditive(const EffectAtlas& atlas);
std::vector<pipeline::OutputFile> bakeHoles(const EffectAtlas& atlas);

}  // namespace salt::kinds::decals
