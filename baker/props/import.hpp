#pragma once

#include "baker/graph/asset.hpp"

// A user's own model, read by Assimp. Its files are gathered while planning, so that the key covers
// them, and Assimp sees only those.
namespace salt {

Schema importSchema();
Plan planImport(Request& request);

}  // namespace salt
