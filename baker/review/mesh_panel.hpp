#pragma once

#include "baker/review/panel.hpp"

namespace salt::review {

/// A mesh from the front right, the side and the back left, with its materials.
Panel drawMeshPanel(const AssetView& asset, int cell);

}  // namespace salt::review
