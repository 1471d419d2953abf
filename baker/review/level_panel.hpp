#pragma once

#include "baker/review/panel.hpp"

namespace salt::review {

/// The level's colliders and the ground that can be stood on: a plan with -Z up the page, and a
/// view from above one corner.
Panel drawLevelPanel(const AssetView& asset, int cell);

}  // namespace salt::review
