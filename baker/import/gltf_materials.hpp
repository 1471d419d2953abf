#pragma once

#include "baker/import/gltf_file.hpp"
#include "baker/import/scene.hpp"

namespace salt::importer {

/// One for each of the file's, in its order.
std::vector<SceneImage> readGltfImages(GltfFile& file);
SceneMaterial readGltfMaterial(const GltfFile& file, const Value& material);

}  // namespace salt::importer
