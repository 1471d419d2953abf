#pragma once

#include <functional>
#include <span>

#include "common/cache/level/navigation.hpp"

// How a passage is taken. The baker keeps only those that the player's body, and a clumsier one,
// get through in this way, and the bot then does the same.
namespace salt::inline cache {

/// Metres: how near to the first spot the bot comes to rest.
constexpr float kLinedUp = 0.01F;
/// From a standstill at the first spot, the ticks of running before a jump.
constexpr int kRunUpTicks = 3;
/// Metres. The player survives it, if unhurt.
constexpr float kLongestPassageFall = 10;
constexpr int kUnconnected = 1 << 30;

/// The level velocity to ask for, on the ground and in the air, so as to come to rest over `to`.
vec3 velocityToward(vec3 feet, vec3 to);
/// Whether feet that stand on something have come through.
bool hasLanded(vec3 feet, vec3 to);

/// For each region, the fewest of `passages` that lead from it to `goal`, or kUnconnected. Regions
/// that none of them names may be left off the end. A spot whose region is -1 is of no use.
std::vector<int> passagesTo(const std::function<int(SpotId)>& regionOf,
                            std::span<const Passage> passages, int goal);
bool leadsTo(const Navigation& grid, int region, int goal);

}  // namespace salt::inline cache
