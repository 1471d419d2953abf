#pragma once

#include "baker/targets/standard/scene.hpp"

// The one way in which a mesh or the level becomes a standard scene, for a target or an export.
namespace salt::targets::standard {

/// Each has all that the one before has.
enum class Contents {
    Props,   ///< and the ground
    Decals,  ///< which would be bare rectangles without their textures
    Places,  ///< cameras, colliders and markers, as named nodes
    All,     ///< lamps, the sun, road markings and the sea
};

/// `read`, which now also gives the maps of the road markings and the sea. No generator makes
/// those, as saltplay draws both in its shaders.
ReadFile withMadeMaps(ReadFile read);

Scene sceneOfMesh(const Model& mesh, const ReadFile& read, Contents contents);
/// For Contents::All, `read` comes from withMadeMaps(). What is scattered has a node for each copy,
/// unless the GPU may instance it.
Scene sceneOfLevel(const ReadFile& read, Contents contents, bool instancesOnGpu = false);

}  // namespace salt::targets::standard
