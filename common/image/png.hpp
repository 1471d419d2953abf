#pragma once

#include <string>

#include "common/core/buffer.hpp"
#include "common/image/image.hpp"

namespace salt::inline image {

Bytes encodePng(const Image<Rgba8>& image);

/// Reads indexed, grey and colour files up to 16,384 pixels a side. `file` names it in errors.
Image<Rgba8> decodePng(ByteView bytes, const std::string& file);

}  // namespace salt::inline image
