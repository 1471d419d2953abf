#pragma once

#include <string>

#include "common/cache/texture/texture.hpp"

// KTX 2.0, as a rule without supercompression, so that a mapped level goes to the driver as it
// lies. (Basis would make the files smaller, but has to be transcoded at every start.)
//
//   header | level index | data format descriptor | keys and values | levels, smallest first
//
// The key "saltworks" holds JSON: {"format": 1, "tile_size": metres, "metadata": {...}}.
namespace salt::inline cache {

enum class Packing {
    Plain,
    /// Zstandard supercompression. For maps that are mostly empty, which unpack at about the speed
    /// of a copy; any other would save little and slow the start.
    Sparse,
};

Bytes writeKtx2(const Texture& texture, Packing packing = Packing::Plain);

/// Plain levels point into `contents` and keep it alive. Every size and offset is checked, so each
/// level has exactly Texture::levelBytes. `file` names it in errors.
Texture readKtx2(const Blob& contents, const std::string& file);

}  // namespace salt::inline cache
