#pragma once

#include "baker/kit/encoding/encode.hpp"

namespace salt::inline kit::encoding {

/// Filtered with Catmull and Rom's cubic, widened when shrinking, and held within the range of the
/// texels that it is made from, so nothing rings. Give it linear light.
Image<vec4> resized(Image<vec4> image, ivec2 size, Edges edges);

/// The powers of two nearest to `size`, both halved until neither is over `largestSide`, and at
/// least one block.
ivec2 mapSizeFor(ivec2 size, int largestSide);

}  // namespace salt::inline kit::encoding
