#pragma once

#include "baker/review/panel.hpp"
#include "common/cache/terrain/terrain_data.hpp"

namespace salt::review {

/// From above, with the lowest Z at the top and the light from the top left. A square of `side`
/// pixels shows all of the sheet, with each coat in its colour.
Image<Rgba8> drawRelief(const TerrainData& terrain, const TerrainSheet& sheet, int side,
                        std::span<const vec3> coatColours);
/// What a pixel of that shows.
vec2 placeInRelief(const TerrainSheet& sheet, int side, ivec2 pixel);

/// The finest sheet in its materials' colours, the same with a bright colour for each coat, and
/// then the whole terrain if there is more.
Panel drawTerrainPanel(const AssetView& asset, int cell);

}  // namespace salt::review
