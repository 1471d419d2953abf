#pragma once

#include "runtime/platform/options.hpp"

namespace salt::sprites {

/// Whether the cache is to be played as a sprite scene: it has one and no level, or --scene names
/// one. If not, fails on the flags that only a scene takes.
bool isSceneToPlay(const platform::Options& options);

/// Returns the exit status.
int play(const platform::Options& options);

}  // namespace salt::sprites
