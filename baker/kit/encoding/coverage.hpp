#pragma once

#include <optional>

#include "baker/kit/encoding/encode.hpp"

// Colour whose alpha is coverage. What an artist left under clear texels must never show, though
// every filter reaches there.
namespace salt::inline kit::encoding {

/// Clear texels take the colour of the nearest that show.
Image<vec4> withoutHiddenColour(Image<vec4> image, Edges edges);

/// As resized(), but each texel counts by its alpha.
Image<vec4> resizedByCoverage(Image<vec4> image, ivec2 size, Edges edges);

/// The image and its mips, in which each texel counts by its alpha. With a `cutoff`, the same share
/// of every mip's texels is at or above it, so leaves and wires do not thin out with distance.
Texture encodeCoverage(Image<vec4> linear, TextureFormat format, Edges edges,
                       std::optional<float> cutoff);

}  // namespace salt::inline kit::encoding
