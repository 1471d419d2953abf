#pragma once

// How the player moves, in metres and seconds. The baker tries each passage by the same figures.
namespace salt::inline cache {

/// Twice the real thing: a true jump feels like floating.
constexpr float kWalkerGravity = 19.6F;
constexpr float kGroundAcceleration = 46;
constexpr float kAirAcceleration = 9;
constexpr float kClimbSpeed = 2.4F;

}  // namespace salt::inline cache
