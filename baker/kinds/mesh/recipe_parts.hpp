#pragma once

#include "baker/pipeline/graph/asset.hpp"

// A prop that a recipe spells out, as [mesh.NAME.part.PART] tables of the kit's shapes.
namespace salt::kinds::mesh {

Schema recipePartsSchema();
pipeline::Plan planParts(pipeline::Request& request);

}  // namespace salt::kinds::mesh
