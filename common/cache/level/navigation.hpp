#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

#include "common/core/buffer.hpp"
#include "common/math/vectors.hpp"

// Where a body can stand: a grid of columns, each with one spot for each floor in it, so that a
// catwalk and the ground under it are both there. A mesh of polygons would be smaller, but a
// grid follows any shape without fitting.
//
// The file, little-endian: a header (see navigation.cpp); a byte for each column, row by row, with
// its number of spots; the spots; the cover points; and, from version 2, the passages. A link is
// stored as one bit, since beside() finds where it leads.
namespace salt::inline cache {

constexpr const char* kNavigationPath = "level/navigation.bin";

// The body for which the grid is baked, in metres.
constexpr float kWalkerRadius = 0.36F;
constexpr float kWalkerHeight = 1.8F;
constexpr float kWalkerStep = 0.4F;
constexpr float kMostClearance = 2;

using SpotId = std::int32_t;
constexpr SpotId kNoSpot = -1;

/// Steps along X and Z: the four straight ones, then the diagonals.
constexpr std::array<ivec2, 8> kSpotDirections = {
    {{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {-1, 1}, {1, -1}, {-1, -1}}};

struct Spot {
    vec3 position{0};     ///< of the feet
    float clearance = 0;  ///< metres to the nearest obstacle, up to kMostClearance
    /// One can walk between spots of the same region. The spawn's is 0; the others take a jump, a
    /// drop or a ladder.
    std::int32_t region = 0;
    /// By kSpotDirections. Every link has its reverse, and none cuts a corner.
    std::array<SpotId, 8> links = {kNoSpot, kNoSpot, kNoSpot, kNoSpot,
                                   kNoSpot, kNoSpot, kNoSpot, kNoSpot};
};

struct CoverPoint {
    SpotId spot = kNoSpot;
    vec3 facing{0};  ///< level and unit, from the spot toward what shields it
    vec3 peek{0};    ///< the step aside from which to fire; zero where one fires over the top
};

/// A way for the player, and for no machine, from one region into another.
struct Passage {
    enum class Kind : std::uint32_t { Drop, Jump, Ladder };

    SpotId from = kNoSpot;
    SpotId to = kNoSpot;
    Kind kind = Kind::Drop;
    vec3 hold{0};  ///< of a ladder: the point on it, at the height of its foot, to make for
};

/// For each spot, whether a shut door takes it away; or empty.
using ShutSpots = std::vector<bool>;

struct Navigation {
    float cellSize = 1;
    vec2 origin{0};  ///< X and Z of the first column
    ivec2 size{0};
    /// The spots of column x + z * size.x run from its entry to the next, from the lowest up.
    std::vector<SpotId> starts = {0};
    std::vector<Spot> spots;
    std::vector<CoverPoint> cover;
    std::vector<Passage> passages;
    /// Long walks are planned over squares of this many columns across; 0 if they are not.
    int districtSize = 0;

    /// The column nearest to a point, which may lie outside the grid.
    ivec2 columnAt(vec3 point) const;
    /// The spot in the next column that is within a step's height, whether linked or not.
    SpotId beside(SpotId from, std::size_t direction) const;
    /// The spot nearest to `feet`, or kNoSpot if none is within `reach`.
    SpotId nearest(vec3 feet, float reach, const ShutSpots& shut = {}) const;
    /// Whether links lead from one to the other along a straight line, with that much clearance.
    bool isStraight(SpotId from, SpotId to, float clearance = 0, const ShutSpots& shut = {}) const;
};

Blob writeNavigation(const Navigation& navigation);
/// Fails, naming `path`, if the bytes are damaged or of another version.
Navigation readNavigation(ByteView bytes, std::string_view path);

}  // namespace salt::inline cache
