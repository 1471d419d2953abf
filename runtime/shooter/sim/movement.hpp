#pragma once

#include "common/cache/collision/body.hpp"
#include "common/cache/level/gait.hpp"
#include "runtime/shooter/sim/events.hpp"
#include "runtime/shooter/sim/state.hpp"

namespace salt::shooter::sim {

// Metres and seconds.
constexpr Cylinder kStandingBody{.radius = 0.34F, .height = 1.8F};
constexpr Cylinder kCrouchingBody{.radius = 0.34F, .height = 1.15F};
constexpr float kCrouchingEyeHeight = 1.02F;
constexpr float kHoldReach = kStandingBody.radius + 0.2F;  // from the axis to a ladder
constexpr float kStepHeight = 0.45F;
constexpr float kJumpHeight = 0.95F;
constexpr float kHarmfulFall = 3.5F;

constexpr int kCoyoteTicks = 7;
constexpr int kJumpBufferTicks = 8;

inline Cylinder bodyOf(const Player& player) {
    return player.crouching ? kCrouchingBody : kStandingBody;
}

/// One tick of looking, walking, crouching, jumping, climbing and falling. `held` is the last
/// tick's buttons. Returns the height of the fall that ended in it, or 0.
float movePlayer(const Collision& collision, const PlayerTuning& tuning, const Input& input,
                 Buttons held, Player& player, Events& events);

}  // namespace salt::shooter::sim
