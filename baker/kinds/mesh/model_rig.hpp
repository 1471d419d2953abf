#pragma once

#include "baker/import/scene.hpp"

namespace salt::kinds::mesh {

struct Rig {
    Model model;  ///< its nodes, skins and clips
    std::vector<std::size_t> nodeOfPart;
};

/// Node 0 is "root", and has no transform. `placement` moves all of the scene's nodes.
Rig rigOf(const importer::Scene& scene, const mat4& placement);

/// Whether any of its values changes.
bool moves(const AnimationChannel& channel);

}  // namespace salt::kinds::mesh
