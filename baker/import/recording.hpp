#pragma once

#include <string>

#include "baker/kit/synthesis/recording.hpp"
#include "common/core/buffer.hpp"

namespace salt::importer {

struct SoundFile {
    synthesis::Recording recording;  ///< with all its channels; no sample is over 16 or NaN
    /// Unset for MP3 and Opus, whose decoders choose their arithmetic by the processor.
    bool isExact = true;
};

/// Whatever libsndfile reads, decoded in a child process. `file` names it in errors.
SoundFile readSound(ByteView contents, const std::string& file);

}  // namespace salt::importer
