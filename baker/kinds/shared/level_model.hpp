#pragma once

#include "baker/pipeline/graph/asset.hpp"
#include "common/cache/model/model.hpp"

namespace salt::inline cache {
struct Level;
}

namespace salt::kinds {

/// From the files of the asset "level": level.glb, and a node for each scattered copy that is
/// large enough to shade the place where it stands.
Model levelWithLargeScatter(const std::vector<pipeline::OutputFile>& files);

/// Empties the nodes of the doors that move, which would leave their shade behind in the doorway.
void leaveOutDoors(Model& model, const Level& level,
                   const std::vector<pipeline::OutputFile>& files);

}  // namespace salt::kinds
