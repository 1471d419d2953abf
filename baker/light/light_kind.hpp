#pragma once

#include "baker/graph/asset.hpp"

namespace salt {

struct Level;
struct Lighting;
struct Model;

/// The files of common/light/light_maps.hpp, but for the sky's. Lengths are in metres.
std::vector<OutputFile> traceLight(const Level& level, const Model& model, const Lighting& lighting,
                                   float spacing, float ceiling);

/// [level.light]
AssetKind lightKind();

}  // namespace salt
