#pragma once

#include "baker/graph/asset.hpp"

namespace salt {

/// [sound.NAME], baked to sounds/NAME_0.wav and so on, one file a variant.
AssetKind soundKind();

}  // namespace salt
