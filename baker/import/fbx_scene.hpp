#pragma once

#include "baker/import/model_files.hpp"
#include "baker/import/scene.hpp"

// Assimp gives an FBX file's meshes and materials. Its nodes, blend shapes' weights and clips are
// read here, as Assimp 5.2 turns nodes by rules that are switched off, forgets the weights, applies
// an animated joint's orientation twice, and takes its sines from libm.
namespace salt::importer {

Scene readFbx(const ModelFiles& files);

}  // namespace salt::importer
