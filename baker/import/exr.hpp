#pragma once

#include "common/core/buffer.hpp"
#include "common/image/image.hpp"
#include "common/math/vectors.hpp"

namespace salt::importer {

/// These trust their file, so they are for an isolated() child.
ivec2 sizeOfExr(ByteView contents);
Image<vec4> decodeExr(ByteView contents);

}  // namespace salt::importer
