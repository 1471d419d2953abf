#pragma once

#include "baker/pipeline/graph/target.hpp"

namespace salt::targets::play {

/// Leaves out the triangles, which the level has, and asks for a coat of each material.
pipeline::Plan planTerrain(const pipeline::EncodingRequest& request);

/// For the id coat/MATERIAL; see common/cache/terrain/coat.hpp.
std::optional<pipeline::Plan> planCoat(const std::string& id, Quality quality);

}  // namespace salt::targets::play
