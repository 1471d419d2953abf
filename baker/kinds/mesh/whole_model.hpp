#pragma once

#include "baker/import/scene.hpp"
#include "baker/kinds/mesh/model_sources.hpp"

namespace salt::kinds::mesh {

/// Whether flattening it would lose something that shows: a map, or a clip that moves.
bool needsKeeping(const importer::Scene& scene);

/// The .glb at `path`, with the scene's nodes, UVs, materials, skins, morph targets and clips, and
/// after it the textures.
pipeline::Output bakeWhole(pipeline::Job& job, const std::string& path,
                           const importer::Scene& scene, const ModelSources& sources);

}  // namespace salt::kinds::mesh
