#include "baker/kinds/shared/ground.hpp"

#include "baker/kinds/shared/materials.hpp"
#include "common/cache/terrain/terrain_data.hpp"

namespace salt::kinds {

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
