#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "common/cache/sound/sound_class.hpp"
#include "common/cache/sound/wav.hpp"

namespace salt::inline cache {
class Cache;
}

namespace salt::inline engine::audio {

struct Sound {
    SoundClass soundClass = SoundClass::Impact;
    float distance = 4;          ///< metres within which it is at full level
    std::vector<Clip> variants;  ///< at least one
};

/// A cache's sounds by name. Their samples stay in the mapped files.
class SoundBank {
  public:
    /// Fails, naming the file, on a damaged sound.
    explicit SoundBank(const Cache& cache);

    /// Null if the cache has no sound/NAME.
    const Sound* find(std::string_view name) const;

  private:
    std::map<std::string, Sound, std::less<>> sounds_;
};

}  // namespace salt::inline engine::audio
