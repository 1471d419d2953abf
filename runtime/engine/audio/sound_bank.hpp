#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "common/cache/manifest.hpp"
#include "common/cache/sound/sound_class.hpp"
#include "common/cache/sound/wav.hpp"

namespace salt::inline cache {
class Cache;
}

namespace salt::inline engine::audio {

struct Sound {
    SoundClass soundClass = SoundClass::Impact;
    float distance = 4;            ///< metres within which it is at full level
    std::vector<Clip> variants;    ///< at least one
    std::vector<FileEntry> files;  ///< that they came from
};

/// A cache's sounds by name. Their samples stay in the mapped files.
class SoundBank {
  public:
    /// Fails, naming the file, on a damaged sound.
    /// Samples that `earlier` has already are shared with it, and not read again.
    explicit SoundBank(const Cache& cache, const SoundBank* earlier = nullptr);

    /// Null if the cache has no sound/NAME.
    const Sound* find(std::string_view name) const;

  private:
    std::map<std::string, Sound, std::less<>> sounds_;
};

/// Whether the two hold the same sounds, to be played alike. A sound's class and distance are in
/// the manifest alone, so equal files do not prove that.
bool soundAlike(const Cache& first, const Cache& second);

}  // namespace salt::inline engine::audio
