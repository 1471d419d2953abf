#pragma once

#include "runtime/app/options.hpp"

namespace salt::app {

/// Loads the cache, plays until the end that `options` set, and writes what they ask for.
/// Returns the exit status.
int play(const Options& options);

}  // namespace salt::app
