#pragma once

#include "common/cache/level/level.hpp"
#include "common/cache/mission/mission.hpp"
#include "runtime/shooter/sim/collision.hpp"
#include "runtime/shooter/sim/paths.hpp"

namespace salt::inline cache {
class Cache;
}

namespace salt::shooter::sim {

/// All that stays the same through a game.
struct World {
    explicit World(Level baked, Navigation grid = {}, Mission orders = {});

    Level level;
    Mission mission;
    /// The level's boxes, and a fence round its extent that stops bodies alone.
    Collision collision;
    Paths paths;
};

/// A cache without a mission is a place to walk in.
World loadWorld(const Cache& cache);

}  // namespace salt::shooter::sim
