#pragma once

#include <string>

#include "common/core/buffer.hpp"

namespace salt::review {

/// Lines for a text diff of any program's .glb, .ktx2 or .wav, one fact each. It ends in a hash, so
/// any change shows.
std::string summarise(const Blob& contents, const std::string& file);

}  // namespace salt::review
