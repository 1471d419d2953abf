#pragma once

#include "baker/base/params.hpp"

namespace salt::kinds::ambience {

/// [level.sound.NAME] and [level.zone.NAME]. They are keys of [level], but make an asset of their
/// own, so that a change to them bakes nothing else.
Schema ambienceSchema();

}  // namespace salt::kinds::ambience
