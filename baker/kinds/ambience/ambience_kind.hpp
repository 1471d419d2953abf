#pragma once

#include "baker/pipeline/graph/asset.hpp"

namespace salt::kinds::ambience {

/// level/ambience: the level's placed sounds and zones.
pipeline::AssetKind ambienceKind();

}  // namespace salt::kinds::ambience
