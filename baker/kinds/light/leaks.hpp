#pragma once

#include <vector>

#include "baker/kinds/light/gather.hpp"

// A cell's walls lie across its axes, so a turned wall or a sloping roof can only be followed in
// steps. The steps are hidden in the wall if they are put in the right places, and those are found
// by trial: the player's look-up is repeated for points on the surfaces in each cell, and whatever
// takes least light from probes that the points cannot see is kept. Storing a tilted plane instead
// would cost every pixel more, and still fail in a corner.
namespace salt::kinds::light {

/// For each cell, where a wall crosses each axis, or ProbeGrid::kNoWall. A probe that stands in a
/// wall belongs to neither side, so its light may be exchanged for the other side's.
std::vector<vec3> wallsAgainstLeaks(const Model& model, const VoxelScene& scene,
                                    const VoxelTracer& tracer, const ProbeGrid& grid,
                                    std::vector<ProbeLight>& lights);

}  // namespace salt::kinds::light
