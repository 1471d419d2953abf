#pragma once

#include <string_view>
#include <vector>

#include "baker/review/panel.hpp"
#include "common/math/vectors.hpp"

namespace salt::review {

/// Both leave out what falls outside `target`. A corner is the top left.
void paste(Image<Rgba8>& target, const Image<Rgba8>& picture, ivec2 corner);
void drawCaption(Image<Rgba8>& target, std::string_view text, ivec2 corner, int height);

/// Panels in a grid, each under its caption. With 0 columns, the sheet comes out about square.
Image<Rgba8> layOutSheet(const std::vector<Panel>& panels, int columns);

}  // namespace salt::review
