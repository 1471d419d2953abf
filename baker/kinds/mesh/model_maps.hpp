#pragma once

#include "baker/import/scene.hpp"
#include "baker/kinds/mesh/model_sources.hpp"
#include "common/image/image.hpp"

// The textures of a user's model. A material's folder is named by a hash of what it holds, so
// models that share their images write the same files, and the cache has them once.
namespace salt::kinds::mesh {

/// Takes from the materials that show each map which cannot be used, and returns warnings.
std::vector<std::string> dropUnusableMaps(importer::Scene& scene, const ModelSources& sources,
                                          const Value& params);

struct BakedMaps {
    std::string folder;  ///< empty if there are none
    std::vector<pipeline::OutputFile> files;
    Image<vec3> thumbnail{1, 1, vec3(1)};  ///< of the albedo
    AlphaMode alphaMode = AlphaMode::Opaque;
};

BakedMaps bakeMaps(const importer::Look& look, const importer::Scene& scene,
                   const ModelSources& sources, const Value& params);

}  // namespace salt::kinds::mesh
