#pragma once

#include <vector>

#include "baker/base/parallel.hpp"
#include "common/image/image.hpp"
#include "common/math/vectors.hpp"

// The grids on which a terrain is worked out; see common/cache/terrain/terrain_data.hpp.
namespace salt::kinds::terrain {

using Field = Image<float>;

/// In X and Z.
struct Area {
    vec2 min{0};
    vec2 max{0};

    float distanceTo(const Area& other) const {
        return glm::length(glm::max(glm::max(min - other.max, other.min - max), 0.0F));
    }
};

/// Every other point of a sheet is a point of the next, as are its corners.
struct Grid {
    vec2 anchor{0};  ///< the terrain's lowest X and Z
    float unit = 1;  ///< the finest sheet's spacing
    int level = 0;
    ivec2 first{0};  ///< in its own cells, from the anchor
    ivec2 points{0};

    float spacing() const { return unit * static_cast<float>(1 << level); }
    /// The same bits in every sheet that has the point.
    vec2 placeOf(ivec2 point) const { return anchor + vec2((first + point) * (1 << level)) * unit; }
    vec2 pointAt(vec2 place) const { return (place - anchor) / spacing() - vec2(first); }
    Area area() const { return {placeOf(ivec2(0)), placeOf(points - 1)}; }
    std::size_t count() const { return static_cast<std::size_t>(points.x) * points.y; }
};

struct Sheet : Grid {
    Field heights;
    Field flow;     ///< how much water has run there, from 0 to 1
    Field deposit;  ///< the metres that water and scree have left
};

/// Finest first. The last covers `whole`, and may reach past its far sides by less than a cell.
std::vector<Grid> layOutGrids(const Area& whole, const Area& play, float spacing);

/// By Catmull and Rom's cubic, which passes through each point. The edges go on for ever.
float cubicAt(const Field& field, vec2 point);
float linearAt(const Field& field, vec2 point);
/// Over a tent that reaches twice `radius` each way.
Field blurred(Field field, int radius);

/// From the finest sheet that holds the place.
float heightAt(const std::vector<Sheet>& sheets, vec2 place);
vec3 normalAt(const Sheet& sheet, ivec2 point);

/// Toward the sides beyond which the coarse grid goes on, the field turns into that one's.
void fadeInto(Field& field, const Grid& grid, const Field& coarse, const Grid& coarseGrid);

/// Smooth, from about -1 to 1, with features one apart.
float noiseAt(vec2 place, std::uint32_t seed);
float fbmAt(vec2 place, int octaves, std::uint32_t seed);

/// Calls visit(point) for all, row by row on many threads.
template <typename Visit>
void forEachPoint(ivec2 points, const Visit& visit) {
    parallelFor(points.y, [&](std::size_t row) {
        for (int x = 0; x < points.x; ++x) {
            visit(ivec2(x, row));
        }
    });
}

}  // namespace salt::kinds::terrain
