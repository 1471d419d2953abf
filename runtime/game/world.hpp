#pragma once

#include "common/level/level.hpp"
#include "common/mission/mission.hpp"
#include "runtime/game/collision.hpp"
#include "runtime/game/paths.hpp"

namespace salt {
class Cache;
}

namespace salt::game {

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

}  // namespace salt::game
