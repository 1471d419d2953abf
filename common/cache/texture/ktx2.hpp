#pragma once

#include <string>

#include "common/cache/texture/texture.hpp"

// KTX 2.0, whose levels go to the driver as they lie, once Zstandard is undone. (Basis would make
// the files smaller, but has to be transcoded at every start.)
//
//   header | level index | data format descriptor | keys and values | levels, smallest first
//
// The key "saltworks" holds JSON: {"format": 1, "tile_size": metres, "metadata": {...}}.
namespace salt::inline cache {

enum class Packing {
    Plain,
    /// Zstandard supercompression with few, long matches, which is also the quickest to undo.
    Quick,
    /// The largest level takes a tenth less, and half as long again to unpack.
    Tight,
};

Bytes writeKtx2(const Texture& texture, Packing packing = Packing::Plain);

/// Plain levels point into `contents` and keep it alive. Every size and offset is checked, so each
/// level has exactly Texture::levelBytes. `file` names it in errors.
Texture readKtx2(const Blob& contents, const std::string& file);

/// The same, but the levels before Texture::firstLevelWithin(largestSide) are not unpacked, and
/// are left empty. If there are any, the rest do not keep `contents` alive.
Texture readKtx2(const Blob& contents, const std::string& file, int largestSide);

/// The same with every level left empty, for which the file's start will do, up to its keys' end.
Texture readKtx2Shape(ByteView start, const std::string& file);

}  // namespace salt::inline cache
