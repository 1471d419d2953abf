#pragma once

#include "baker/kinds/terrain/source.hpp"
#include "common/cache/terrain/terrain_data.hpp"

namespace salt::kinds::terrain {

/// How a sheet looks.
struct Coating {
    /// For each of the terrain's coats. They sum to 1.
    std::vector<Field> weights;
    std::array<Field, 3> tint;
    Field openness;  ///< below 1 in hollows
    /// Metres across and along the nearest road; empty if no road has a material.
    Image<vec2> roads;
};

Coating coat(const Sheet& sheet, const Paints& paints, const TerrainData& terrain,
             const Value& params, std::uint32_t seed);

/// What TerrainData::roadSpan must be, for all of the roads to fit.
vec2 roadSpanOf(const TerrainData& terrain);

}  // namespace salt::kinds::terrain
