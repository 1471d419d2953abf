#pragma once

#include "baker/kinds/terrain/sheet.hpp"
#include "common/cache/model/model.hpp"
#include "common/cache/terrain/terrain_data.hpp"

// A tile has the same rim at every level of detail, and shares it with its neighbours, in its own
// sheet or the next. So no choice of levels can open a crack, and the renderer needs to know
// nothing of them. Skirts would show through holes, and stitching would cost a list for each
// neighbour.
namespace salt::kinds::terrain {

/// Where play happens, the finest triangles are off by no more than `tolerance` metres; further
/// out, by no more than looks like a pixel from there.
Model makeTiles(const std::vector<Sheet>& sheets, const TerrainData& terrain, const Area& play,
                float tolerance);

}  // namespace salt::kinds::terrain
