#pragma once

#include "common/core/buffer.hpp"

namespace salt::importer {

enum class FileType { Glb, Ktx2, Wav, Other };

/// By its first bytes, as git hands files over under other names.
FileType fileTypeOf(ByteView contents);

}  // namespace salt::importer
