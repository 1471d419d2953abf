#pragma once

#include "baker/kinds/level/site.hpp"
#include "common/cache/level/scatter.hpp"

namespace salt::kinds::level {

struct Strewn {
    Scatter scatter;
    Model meshes;  ///< a node for each of its kinds
};

/// Expands each [level.scatter.NAME] of a resolved [level], and adds the colliders to `level`.
///
/// The ground is cut into fixed tiles, and each scatter draws its tries for a tile from a stream of
/// their own. So no scatter moves another, a change in one place moves nothing elsewhere, and a
/// higher density keeps the copies of a lower one, as far as their spacing allows.
Strewn strew(const Value& params, const Shapes& shapes, const Site& site,
             const std::vector<Copy>& placed, std::uint32_t seed, Level& level,
             std::vector<std::string>& warnings);

}  // namespace salt::kinds::level
