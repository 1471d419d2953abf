#include "runtime/shooter/sim/world.hpp"

#include "common/cache/cache.hpp"
#include "common/cache/level/load_level.hpp"
#include "runtime/shooter/sim/wiring.hpp"

namespace salt::shooter::sim {
namespace {

constexpr float kFenceThickness = 1;  // metres
constexpr float kFenceOverhang = 20;  // above and below the extent

std::vector<Collider> fenced(const Level& level) {
    std::vector<Collider> colliders = level.colliders;
    const vec3 margin(kFenceThickness, kFenceOverhang, kFenceThickness);
    const Bounds outer{level.extent.min - margin, level.extent.max + margin};
    for (const int axis : {0, 2}) {
        Bounds low = outer;
        low.max[axis] = level.extent.min[axis];
        Bounds high = outer;
        high.min[axis] = level.extent.max[axis];
        colliders.push_back({low, SurfaceType::ChainLink});
        colliders.push_back({high, SurfaceType::ChainLink});
    }
    return colliders;
}

}  // namespace

World::World(Level baked, Navigation grid, Mission orders)
    : level(std::move(baked)),
      mission(std::move(orders)),
      collision(fenced(level)),
      paths(std::move(grid)) {}

World loadWorld(const Cache& cache) {
    Level level = loadLevel(cache);
    Navigation grid = readNavigation(cache.read(kNavigationPath), cache.shownPath(kNavigationPath));
    Mission mission =
        cache.has(kMissionPath) ? readMission(cache.readJson(kMissionPath)) : Mission{};
    if (!cache.has(kTriggersPath)) {
        return World(std::move(level), std::move(grid), std::move(mission));
    }
    Triggers triggers = readTriggers(cache.readJson(kTriggersPath), level, grid.spots.size());
    return wiredWorld(std::move(level), std::move(grid), std::move(mission), std::move(triggers));
}

}  // namespace salt::shooter::sim
