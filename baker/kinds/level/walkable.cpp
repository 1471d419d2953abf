#include "baker/kinds/level/walkable.hpp"

#include <algorithm>

#include "baker/kinds/level/cover.hpp"
#include "baker/kinds/level/leaps.hpp"
#include "baker/kinds/level/spots.hpp"

namespace salt::kinds::level {
namespace {

constexpr float kSpawnReach = 2;   // metres
constexpr int kDistrictSize = 16;  // columns

/// Numbers the regions in the order in which the player can come to them, and the rest -1.
void explore(const Collision& collision, SpotId start, Navigation& grid) {
    std::vector<std::vector<SpotId>> edges;
    for (SpotId id = 0; id < std::ssize(grid.spots); ++id) {
        const Spot& spot = grid.spots[id];
        edges.resize(std::max<std::size_t>(edges.size(), spot.region + 1));
        if (isAtAnEdge(spot)) {
            edges[spot.region].push_back(id);
        }
    }
    std::vector<std::int32_t> numbers(edges.size(), -1);
    std::vector<std::int32_t> found;
    const auto enter = [&](SpotId id) {
        const std::int32_t region = grid.spots[id].region;
        if (numbers[region] < 0) {
            numbers[region] = static_cast<std::int32_t>(found.size());
            found.push_back(region);
        }
    };
    std::vector<std::vector<Passage>> ladders(edges.size());
    if (start != kNoSpot) {
        enter(start);
        for (const Passage& ladder : findLadders(grid, collision)) {
            ladders[grid.spots[ladder.from].region].push_back(ladder);
        }
    }
    for (std::size_t next = 0; next < found.size(); ++next) {
        const std::int32_t region = found[next];
        for (const auto& ways : {ladders[region], findLeaps(grid, collision, edges[region])}) {
            for (const Passage& passage : ways) {
                grid.passages.push_back(passage);
                enter(passage.to);
            }
        }
    }
    for (Spot& spot : grid.spots) {
        spot.region = numbers[spot.region];
    }
}

void dropUnexplored(Navigation& grid) {
    std::vector<SpotId> keptBefore = {0};
    for (const Spot& spot : grid.spots) {
        keptBefore.push_back(keptBefore.back() + (spot.region < 0 ? 0 : 1));
    }
    std::erase_if(grid.spots, [](const Spot& spot) { return spot.region < 0; });
    for (SpotId& start : grid.starts) {
        start = keptBefore[start];
    }
    for (Spot& spot : grid.spots) {
        for (SpotId& next : spot.links) {
            next = next == kNoSpot ? kNoSpot : keptBefore[next];
        }
    }
    for (Passage& passage : grid.passages) {
        passage.from = keptBefore[passage.from];
        passage.to = keptBefore[passage.to];
    }
}

/// The player falls from the spawn onto whatever is under it.
vec3 landing(const Level& level, const Collision& collision) {
    const vec3 above = level.spawn.position + vec3(0, kWalkerStep, 0);
    const float depth = above.y - level.extent.min.y;
    const std::optional<RayHit> floor = collision.cast(above, {0, -1, 0}, depth, Ray::Body);
    return floor ? floor->position : above - vec3(0, depth, 0);
}

}  // namespace

Navigation findSpots(const Level& level) {
    const Collision collision(level.colliders);
    Navigation grid = surveySpots(level, collision);
    explore(collision, grid.nearest(landing(level, collision), kSpawnReach), grid);
    return grid;
}

Navigation findWalkable(const Level& level) {
    Navigation grid = findSpots(level);
    dropUnexplored(grid);
    grid.cover = findCover(grid, level.colliders);
    grid.districtSize = kDistrictSize;
    return grid;
}

}  // namespace salt::kinds::level
