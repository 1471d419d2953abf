#pragma once

#include "baker/import/model_files.hpp"
#include "baker/import/scene.hpp"

// For the isolated child alone: Assimp is not hardened against damaged files.
namespace salt::importer {

/// Assimp sees only `files`. With `turnsUpright`, it turns a COLLADA file by what that declares.
/// A bone is taken to be the first node of that name.
Scene readWithAssimp(const ModelFiles& files, bool turnsUpright = true);

// What the formats that are older than glTF have in common.

/// Of a map whose UVs start at the bottom left.
UvTransform fromBottomLeft(vec2 offset, vec2 scale);
/// Of a Blinn-Phong highlight.
float roughnessOfExponent(float exponent);
/// Programs disagree on which way it runs, but nobody saves an invisible material: 0 is opaque too.
void setOpacity(Look& look, float opacity);
/// A map of roughness, metalness or emission takes the place of the number.
void letMapsDecide(Look& look);

}  // namespace salt::importer
