#pragma once

#include "common/core/embedded.hpp"

namespace salt::inline base {

/// The recipes, shaders and fonts inside the baker. What shapes an asset's bytes must be read
/// through Request::builtInFile instead, so that the asset's key covers it.
EmbeddedFiles builtInFiles();

}  // namespace salt::inline base
