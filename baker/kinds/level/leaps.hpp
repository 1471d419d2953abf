#pragma once

#include <span>

#include "common/cache/collision/collision.hpp"
#include "common/cache/level/navigation.hpp"

// The passages between regions, each proved by moving a body through it as the bot will.
namespace salt::kinds::level {

constexpr float kWalkerJump = 0.9F;  // metres
/// From spot to spot, where the second is no lower.
constexpr float kLongestLeap = 1.25F;

/// Jumps and drops from these spots, which are all of one region. Of those into any one other
/// region, it keeps one every few metres.
std::vector<Passage> findLeaps(const Navigation& grid, const Collision& collision,
                               std::span<const SpotId> edges);

/// Up and down each ladder that joins two regions.
std::vector<Passage> findLadders(const Navigation& grid, const Collision& collision);

}  // namespace salt::kinds::level
