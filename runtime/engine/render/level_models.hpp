#pragma once

#include <map>
#include <string>
#include <vector>

#include "common/cache/level/level.hpp"
#include "common/cache/level/scatter.hpp"
#include "common/cache/model/model.hpp"

namespace salt::inline cache {
class Cache;
}

namespace salt::inline engine::render {

struct LevelModels {
    /// The level's geometry without its stand-ins, and then its decals if it has any.
    std::vector<Model> fixed;
    /// By Performer::model. Each has the clips that are played.
    std::map<std::string, Model> performers;
    Scatter scatter;
    Model scattered;  ///< a node for each of its kinds
};

/// Needs no device.
LevelModels readLevelModels(const Cache& cache, const Level& level);

}  // namespace salt::inline engine::render
