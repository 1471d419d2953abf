#pragma once

#include <string>

#include "baker/kit/synthesis/signal.hpp"
#include "common/cache/model/model.hpp"

// Files that a user names on the command line, which other programs may have written.
namespace salt::review {

enum class FileType { Glb, Ktx2, Wav, Other };

/// By its first bytes, as git hands files over under other names.
FileType fileTypeOf(ByteView contents);

/// Of another program's file, the geometry and the materials' names.
Model readAnyGlb(const Blob& contents, const std::string& file);
synthesis::Signal readAnyWav(const Blob& contents, const std::string& file);

/// Lines for a text diff, one fact each. It ends in a hash, so any change shows.
std::string summarise(const Blob& contents, const std::string& file);

}  // namespace salt::review
