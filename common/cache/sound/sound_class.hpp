#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "common/core/value.hpp"

namespace salt::inline cache {

/// What a sound is for. The baker sets its loudness by this, and the mixer its priority, its
/// share of reverberation and the volume setting that it follows.
enum class SoundClass : std::uint8_t {
    Impact,
    Weapon,
    Explosion,
    Foley,
    Robot,
    Ambience,
    Distant,
    Interface,
    Sting,
    Music,
    Room,  ///< an impulse response
};

/// In the order of the enumeration.
const std::vector<std::string>& soundClassNames();
SoundClass readSoundClass(const Value& name);

/// Where a variant of sound/NAME is in a cache.
std::string soundPath(const std::string& name, int variant);

}  // namespace salt::inline cache
