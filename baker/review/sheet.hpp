#pragma once

#include <vector>

#include "baker/review/panel.hpp"
#include "common/math/vectors.hpp"

namespace salt::review {

/// Leaves out what falls outside `target`. The corner is the top left.
void paste(Image<Rgba8>& target, const Image<Rgba8>& picture, ivec2 corner);

/// Panels in a grid, each under its caption. With 0 columns, the sheet comes out about square.
Image<Rgba8> layOutSheet(const std::vector<Panel>& panels, int columns);

}  // namespace salt::review
