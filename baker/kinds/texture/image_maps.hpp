#pragma once

#include "baker/pipeline/graph/asset.hpp"

// A texture from a user's own images: [texture.NAME] with `maps`.
namespace salt::kinds::texture {

Schema imageMapsSchema(Quality quality);
pipeline::Plan planImageMaps(pipeline::Request& request);

}  // namespace salt::kinds::texture
