#pragma once

#include <vector>

#include "baker/review/panel.hpp"
#include "common/math/vectors.hpp"

namespace salt::review {

/// Leaves out what falls outside `target`. The corner is the top left.
void paste(Image<Rgba8>& target, const Image<Rgba8>& picture, ivec2 corner);

/// A line of a legend: a square of an encoded colour, and its name.
Image<Rgba8> drawSwatch(std::string_view name, vec3 colour, int width);

/// Panels in a grid, each under its caption. With 0 columns, the sheet comes out about square.
Image<Rgba8> layOutSheet(const std::vector<Panel>& panels, int columns);

}  // namespace salt::review
