#pragma once

#include <functional>

#include "baker/kinds/terrain/sheet.hpp"
#include "common/cache/terrain/terrain_data.hpp"

// Roads, pads and holes.
namespace salt::kinds::terrain {

/// Fills the roads, pads and holes of a resolved [level.terrain], in the order of their names.
/// What has no height of its own takes it from the sheets.
void survey(const Value& params, const std::vector<Sheet>& sheets, TerrainData& terrain);

/// Of what lies wholly off the terrain, and of roads too steep to walk.
std::vector<std::string> findOddities(const TerrainData& terrain, const Area& whole);

/// Cuts and fills. No shoulder disturbs a road, and nothing disturbs a pad.
void flatten(Sheet& sheet, const TerrainData& terrain);

/// Where a point lies from a road. All are metres.
struct Roadside {
    float along = 0;
    float across = 0;  ///< to the right of its middle
    float away = 0;    ///< from its edge, and negative on it
    float height = 0;
};

/// For each point within `reach` of the edge: once for each stretch of the road that passes it.
void forEachBeside(const TerrainRoad& road, const Grid& grid, float reach,
                   const std::function<void(ivec2, const Roadside&)>& visit);
void forEachBeside(const TerrainPlot& plot, const Grid& grid, float reach,
                   const std::function<void(ivec2, float away)>& visit);

float lengthOf(const TerrainRoad& road);

}  // namespace salt::kinds::terrain
