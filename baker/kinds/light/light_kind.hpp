#pragma once

#include "baker/pipeline/graph/asset.hpp"

namespace salt::inline cache {
struct Level;
struct Model;
}  // namespace salt::inline cache

namespace salt::kinds::light {

struct Lighting;

/// The files of common/cache/light/light_maps.hpp, but for the sky's. Lengths are in metres.
std::vector<pipeline::OutputFile> traceLight(const Level& level, const Model& model,
                                             const Lighting& lighting, float spacing,
                                             float ceiling);

/// [level.light]
pipeline::AssetKind lightKind();

}  // namespace salt::kinds::light
