#pragma once

#include "baker/review/panel.hpp"

namespace salt::review {

/// Each of the asset's flat pictures, over grey. For atlases, labels and the ground's maps.
Panel drawAtlasPanel(const AssetView& asset, int cell);

}  // namespace salt::review
