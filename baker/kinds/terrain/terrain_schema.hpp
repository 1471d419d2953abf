#pragma once

#include "baker/base/params.hpp"
#include "baker/kinds/terrain/sheet.hpp"
#include "common/cache/terrain/terrain_data.hpp"

namespace salt::kinds::terrain {

constexpr double kHighest = 4000;  // metres, either way

/// The keys of [level.terrain], but for those that its shader declares.
Schema terrainSchema();

/// Checks the table as written, and fills in its defaults. It also gains `play`: the `min` and
/// `max` of where play happens. Refuses a terrain past the stated limits.
Value resolveTerrain(const Value& written, const Schema& declared, const Area& play);

/// Of a table with a `min` and a `max`.
Area areaOf(const Value& table);
std::vector<Grid> gridsOf(const Value& params);

/// The layers, from the lowest up, and then what the pads and the roads are made of.
std::vector<TerrainCoat> coatsOf(const Value& params);
/// Of a pad or a road that has a material.
TerrainCoat coatOf(const Value& table, bool isRoad);

}  // namespace salt::kinds::terrain
