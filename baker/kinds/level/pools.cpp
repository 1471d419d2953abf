#include "baker/kinds/level/pools.hpp"

#include "baker/kinds/shared/ground.hpp"

namespace salt::kinds::level {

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

}  // namespace salt::kinds::level
