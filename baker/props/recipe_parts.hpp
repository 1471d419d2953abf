#pragma once

#include "baker/graph/asset.hpp"

// A prop that a recipe spells out, as [mesh.NAME.part.PART] tables of the kit's shapes.
namespace salt {

Schema recipePartsSchema();
Plan planParts(Request& request);

}  // namespace salt
