#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "baker/kinds/level/site.hpp"
#include "baker/kinds/level/strew.hpp"
#include "common/cache/level/level.hpp"

namespace salt::kinds::level {

struct AssembledLevel {
    Level level;
    Model model;
    std::vector<std::string> warnings;
    Strewn strewn;
};

/// Builds the level that a resolved [level] describes. `shapes` holds every mesh that it places.
AssembledLevel assembleLevel(const Value& params, const Shapes& shapes,
                             const Material& slabMaterial, std::uint32_t seed,
                             const Site& site = {});

}  // namespace salt::kinds::level
