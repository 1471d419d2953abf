#pragma once

#include "baker/pipeline/graph/asset.hpp"
#include "common/cache/model/model.hpp"

namespace salt::kinds {

/// From the files of the asset "level": level.glb, and a node for each scattered copy that is
/// large enough to shade the place where it stands.
Model levelWithLargeScatter(const std::vector<pipeline::OutputFile>& files);

}  // namespace salt::kinds
