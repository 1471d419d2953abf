#include "baker/kinds/level/pools.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "baker/kinds/shared/ground.hpp"

namespace salt::kinds::level {
namespace {

constexpr int kSteps = 32;       // along each side of a pool
constexpr float kLeeway = 0.2F;  // metres

/// Empty if nothing is amiss. What is placed counts as a wall or a cave, whatever its shape.
std::string faultOf(const Pool& pool, const Level& level, const Terrain& ground) {
    const mat4 frame = translation(pool.centre) * orientation(pool.yaw);
    const Bounds whole = transformBounds(
        frame, {{-pool.size.x / 2, 0, -pool.size.y / 2}, {pool.size.x / 2, 0, pool.size.y / 2}});
    const auto meet = [](const Bounds& a, const Bounds& b) {
        return glm::max(a.min, b.min) ==
               glm::min(glm::max(a.min, b.min), glm::min(a.max, b.max) + kLeeway);
    };
    std::vector<Bounds> placed;
    for (const Placement& placement : level.placements) {
        if (meet(placement.bounds, whole)) {
            placed.push_back(placement.bounds);
        }
    }
    bool shows = !placed.empty();
    for (int z = 0; z <= kSteps; ++z) {
        for (int x = 0; x <= kSteps; ++x) {
            const vec2 offset = pool.size * (vec2(x, z) / float{kSteps} - 0.5F);
            const vec3 point(frame * vec4(offset.x, 0, offset.y, 1));
            const float depth = point.y - ground.height({point.x, point.z});
            shows |= depth > 0;
            if (depth > kLeeway && (x % kSteps == 0 || z % kSteps == 0) &&
                meet(level.extent, {point, point}) && std::ranges::none_of(placed, [&](auto& box) {
                    return meet(box, {point, point});
                })) {
                return fmt::format(
                    "ends {:.1f} m above the ground at [{:.1f}, {:.1f}]; lower it, "
                    "or make it reach the banks",
                    depth, point.x, point.z);
            }
        }
    }
    return shows ? "" : fmt::format("lies under the ground, at a height of {:.1f}", pool.centre.y);
}

}  // namespace

Param poolTables(double reach) {
    using namespace param;
    constexpr int kMostPools = 256;
    Param pools = mapOf(table(
        "pool",
        {vector("at", {0, 0, 0}, -reach, reach, "the middle of its surface").required(),
         vector("size", {8, 8}, 0.1, reach, "metres along X and Z; bury its edges in the banks"),
         absoluteParam(), number("yaw", 0, -360, 360, "degrees, anticlockwise seen from above"),
         number("depth", 3, 0.01, 500, "metres; below that, as in a cellar, there is no water"),
         colour("colour", "#1f5a5c", "of the water where it is deep"),
         number("clarity", 1.5, 0.01, 100, "the metres of water that hide the bed"),
         number("ripples", 0.3, 0, 1, "0 is a mirror")},
        "still water, which shows wherever the ground lies below it"));
    pools.max = kMostPools;
    return pools;
}

std::vector<Pool> readPools(const Value& tables) {
    std::vector<Pool> pools;
    for (const std::string& name : tables.keys()) {
        const Value& table = tables[name];
        pools.push_back({.centre = table["at"].vec3(),
                         .size = table["size"].vec2(),
                         .yaw = radians(table["yaw"].number()),
                         .depth = table["depth"].number(),
                         .colour = table["colour"].vec3(),
                         .clarity = table["clarity"].number(),
                         .ripples = table["ripples"].number()});
    }
    return pools;
}

void checkPools(const Value& tables, const Level& level, const Terrain& ground,
                std::vector<std::string>& warnings) {
    for (std::size_t index = 0; index < level.pools.size(); ++index) {
        if (const std::string fault = faultOf(level.pools[index], level, ground); !fault.empty()) {
            warnings.push_back(fmt::format("pool '{}' {}", tables.keys()[index], fault));
        }
    }
}

}  // namespace salt::kinds::level
