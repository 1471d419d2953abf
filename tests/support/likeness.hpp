#pragma once

#include "common/image/image.hpp"

namespace salt::test {

/// Distances in CIE L*a*b*, where about 2 is just noticeable side by side. Each pixel is first
/// averaged with its neighbours, as the eye does, so that grain and dither count for little.
struct Difference {
    float overall = 0;     ///< the mean
    float worstPatch = 0;  ///< the largest mean over a square of 8 pixels
};

/// Of two sRGB pictures of one size.
Difference perceivedDifference(const Image<Rgba8>& first, const Image<Rgba8>& second);

}  // namespace salt::test
