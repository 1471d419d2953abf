#pragma once

#include <string>
#include <vector>

#include "baker/kinds/level/arrange.hpp"
#include "common/cache/terrain/terrain.hpp"

namespace salt::pipeline {
class Job;
}

namespace salt::kinds::level {

/// What a level stands on.
struct Site {
    Terrain ground;
    bool hasSlab = true;
    /// The terrain's, with one primitive to a node.
    std::vector<Node> tiles;
    std::vector<vec3> coatColours;
};

Site loadSite(pipeline::Job& job, Terrain ground, bool hasSlab);

/// The extent, raised and lowered to hold all the dry terrain in it: a body below it is lost. One
/// that misses the terrain altogether is moved there.
Bounds holdingGround(const Site& site, Bounds extent, float seaLevel);

/// For Level::ground, where there is no slab.
Bounds bedOf(const Site& site, const Bounds& extent);

/// Fails at `spawn` if that has neither terrain nor anything else under it.
void checkFooting(const Site& site, const Level& level, const Value& spawn);

/// Of the tiles that reach into the extent: one for each type of surface in each.
std::vector<Collider> terrainColliders(const Site& site, const Bounds& extent);

/// Boxes under the ground, which keep clear of its holes and of the copies that are sunk in it.
std::vector<Occluder> terrainOccluders(const Site& site, const Bounds& extent,
                                       const std::vector<Copy>& copies);

/// Each vertex takes the ground's mean colour there, for all that cannot blend its coats.
void addTerrainNodes(const Site& site, Model& model);

}  // namespace salt::kinds::level
