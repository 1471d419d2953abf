#pragma once

#include "runtime/app/options.hpp"

namespace salt::app {

/// Whether the cache is to be played as a sprite scene: it has one and no level, or --scene names
/// one. If not, fails on the flags that only a scene takes.
bool isSceneToPlay(const Options& options);

/// Returns the exit status.
int playScene(const Options& options);

}  // namespace salt::app
