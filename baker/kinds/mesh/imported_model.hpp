#pragma once

#include "baker/pipeline/graph/asset.hpp"

// A mesh from a user's own model. Its files are gathered while planning, so that the key covers
// them.
namespace salt::kinds::mesh {

Schema importSchema(Quality quality);
pipeline::Plan planImport(pipeline::Request& request);

}  // namespace salt::kinds::mesh
