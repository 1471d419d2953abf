#pragma once

#include "baker/pipeline/graph/asset.hpp"

namespace salt::kinds::sound {

/// [sound.NAME], baked to sounds/NAME_0.wav and so on, one file a variant.
pipeline::AssetKind soundKind();

}  // namespace salt::kinds::sound
