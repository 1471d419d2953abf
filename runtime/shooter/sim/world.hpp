#pragma once

#include <memory>

#include "common/cache/collision/collision.hpp"
#include "common/cache/level/level.hpp"
#include "common/cache/mission/mission.hpp"
#include "runtime/shooter/sim/paths.hpp"

namespace salt::inline cache {
class Cache;
}

namespace salt::shooter::sim {

class Wiring;

/// All that stays the same through a game.
struct World {
    explicit World(Level baked, Navigation grid = {}, Mission orders = {});

    Level level;
    Mission mission;
    /// The level's colliders, and a fence round its extent that stops bodies alone. Those that move
    /// follow the state that is being stepped.
    mutable Collision collision;
    Paths paths;
    /// The level's triggers and doors; null where it has none.
    std::shared_ptr<const Wiring> wiring;
};

/// A cache without a mission is a place to walk in.
World loadWorld(const Cache& cache);

}  // namespace salt::shooter::sim
