#pragma once

#include <string>

#include "baker/kit/synthesis/signal.hpp"
#include "common/core/buffer.hpp"

namespace salt::importer {

/// With any kind of sample, rate and number of channels, where decodeWav takes only the cache's.
synthesis::Signal readAnyWav(const Blob& contents, const std::string& file);

}  // namespace salt::importer
