#pragma once

#include "baker/pipeline/graph/asset.hpp"
#include "baker/targets/standard/picture.hpp"
#include "common/cache/model/model.hpp"

// glTF cannot blend materials, so for other programs a terrain has one picture of its colours.
namespace salt::targets::standard {

/// `read`, which now also makes that picture.
ReadFile withTerrainAlbedo(ReadFile read);

/// A level's model, with its terrain's tiles in that picture.
Model withPaintedTerrain(Model model, const ReadFile& read);

/// The masters of the picture, and of the tint and the weights, for an engine's own shader.
std::vector<pipeline::OutputFile> terrainFiles(const ReadFile& read);

}  // namespace salt::targets::standard
