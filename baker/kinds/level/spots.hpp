#pragma once

#include "common/cache/collision/body.hpp"
#include "common/cache/level/level.hpp"
#include "common/cache/level/navigation.hpp"

namespace salt::kinds::level {

constexpr Cylinder kWalker{.radius = kWalkerRadius, .height = kWalkerHeight};
constexpr Cylinder kPlayersBody{.radius = 0.34F, .height = kWalkerHeight};

/// Every place in the level's extent where a walker can stand, with its links. The regions are
/// numbered in the order of their first spots, whether the player can get to them or not.
Navigation surveySpots(const Level& level, const Collision& collision);

inline bool isAtAnEdge(const Spot& spot) {
    return spot.links[0] == kNoSpot || spot.links[1] == kNoSpot || spot.links[2] == kNoSpot ||
           spot.links[3] == kNoSpot;
}

}  // namespace salt::kinds::level
