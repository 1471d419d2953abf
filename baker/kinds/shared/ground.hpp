#pragma once

#include "baker/pipeline/graph/asset.hpp"
#include "common/cache/terrain/terrain.hpp"

// For the parts of a level that stand things on its ground.
namespace salt::kinds {

constexpr const char* kTerrainId = "level/terrain";

/// Metres from the origin, for where play happens.
constexpr double kPlayReach = 500;

/// The key `extent` of [level].
Param extentParam();

bool hasTerrain(const pipeline::Request& request);

/// Gives a job its level's terrain, or else a plane at the given height.
using LoadGround = Terrain (*)(pipeline::Job& job, float level);

/// Adds the terrain to a plan's inputs, if the level has one.
LoadGround planGround(const pipeline::Request& request, std::vector<std::string>& inputs);

/// The key `absolute`, for a table with an `at`.
Param absoluteParam();

/// A point of such a table, in the world.
vec3 standingPoint(const Terrain& ground, const Value& table, std::string_view key = "at");

}  // namespace salt::kinds
