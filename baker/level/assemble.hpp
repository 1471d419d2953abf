#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "baker/level/arrange.hpp"
#include "common/level/level.hpp"

namespace salt {

struct AssembledLevel {
    Level level;
    Model model;
    std::vector<std::string> warnings;
};

/// Builds the level that a resolved [level] describes. `shapes` holds every mesh that it places.
AssembledLevel assembleLevel(const Value& params, const Shapes& shapes,
                             const Material& slabMaterial, std::uint32_t seed);

}  // namespace salt
