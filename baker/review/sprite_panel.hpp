#pragma once

#include "baker/review/panel.hpp"

namespace salt::review {

/// A sprite's picture, the heights that its pixels show, and its mesh.
Panel drawSpritePanel(const AssetView& asset, int cell);

}  // namespace salt::review
