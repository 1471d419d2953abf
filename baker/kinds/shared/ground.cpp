#include "baker/kinds/shared/ground.hpp"

#include "baker/kinds/shared/materials.hpp"
#include "common/cache/terrain/terrain_data.hpp"

namespace salt::kinds {

Param extentParam() {
    return param::table(
        "extent",
        {param::vector("min", {-20, -2, -20}, -kPlayReach, kPlayReach, "the lowest corner"),
         param::vector("max", {20, 12, 20}, -kPlayReach, kPlayReach, "the highest corner")},
        "the box in which play happens");
}

bool hasTerrain(const pipeline::Request& request) {
    return request.says(kTerrainId, "shader") || request.says(kTerrainId, "image");
}

LoadGround planGround(const pipeline::Request& request, std::vector<std::string>& inputs) {
    if (!hasTerrain(request)) {
        return [](pipeline::Job&, float level) { return Terrain(level); };
    }
    inputs.emplace_back(kTerrainId);
    return [](pipeline::Job& job, float) {
        return Terrain(std::make_shared<TerrainData>(readTerrain([&](const std::string& path) {
            return findFile(job.input(kTerrainId), path).contents;
        })));
    };
}

Param absoluteParam() {
    return param::flag("absolute", false, "on terrain: Y counts from 0, not from the ground");
}

vec3 standingPoint(const Terrain& ground, const Value& table, std::string_view key) {
    return table["absolute"].flag() ? table[key].vec3() : ground.standing(table[key].vec3());
}

}  // namespace salt::kinds
