#pragma once

#include "baker/import/model_files.hpp"
#include "baker/import/scene.hpp"

// glTF 2 is read here because Assimp 5.2 misreads quantised and packed meshes, and drops how a clip
// runs between its keys, without saying so. Assimp still reads glTF 1, and decodes Draco.
namespace salt::importer {

Scene readGltf(const ModelFiles& files, bool looksMatter);

}  // namespace salt::importer
