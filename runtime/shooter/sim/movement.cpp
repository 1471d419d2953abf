#include "runtime/shooter/sim/movement.hpp"

#include "common/math/transform.hpp"
#include "runtime/shooter/sim/steering.hpp"

namespace salt::shooter::sim {
namespace {

// Metres and seconds.
constexpr float kLadderKick = 3;
constexpr float kAirborneStep = 0.25F;  // a jump that falls just short still makes the ledge
constexpr float kSilentFall = 0.15F;
constexpr float kEyeSettling = 14;  // the share of its lag that the eye makes up in a second
constexpr float kEyeClearance = 0.08F;
constexpr float kLowestEye = 0.5F;
constexpr float kShortestPace = 0.9F;
constexpr float kPacePerSpeed = 0.2F;
/// Sprinting needs the stick at least this far forward.
constexpr float kSprintLean = 0.5F;
constexpr float kFacingLadder = 0.4F;  // a cosine
constexpr float kLookingDown = radians(-40);

void look(vec2 turn, Player& player) {
    player.yaw = wrapAngle(player.yaw + turn.x);
    player.pitch = std::clamp(player.pitch + turn.y, -kMaxPitch, kMaxPitch);
}

void chooseStance(const Collision& collision, const Input& input, Player& player) {
    player.crouching = input.buttons.has(Button::Crouch) ||
                       (player.crouching && !fits(collision, kStandingBody, player.position));
    player.sprinting =
        input.buttons.has(Button::Sprint) && input.move.y > kSprintLean && !player.crouching;
}

/// Level, in the world, and at most 1 long.
vec3 wishOf(vec2 move, const Player& player) {
    const vec3 forward = lookDirection(player.yaw);
    return (forward * move.y + rightOf(forward) * move.x) / std::max(glm::length(move), 1.0F);
}

void accelerate(const PlayerTuning& tuning, vec2 move, Player& player) {
    if (!player.grounded && move == vec2(0)) {
        return;
    }
    const float upright = player.sprinting ? tuning.sprintSpeed : tuning.walkSpeed;
    const vec3 wanted = wishOf(move, player) * (player.crouching ? tuning.crouchSpeed : upright);
    const float rate = player.grounded ? kGroundAcceleration : kAirAcceleration;
    player.velocity = approach(flattened(player.velocity), wanted, rate * kTickSeconds) +
                      vec3(0, player.velocity.y, 0);
}

void jump(bool pressed, Player& player, Events& events) {
    player.jumpBufferTicks = pressed ? kJumpBufferTicks : std::max(player.jumpBufferTicks - 1, 0);
    player.coyoteTicks = player.grounded ? kCoyoteTicks : std::max(player.coyoteTicks - 1, 0);
    if (player.jumpBufferTicks > 0 && player.coyoteTicks > 0) {
        player.velocity.y = std::sqrt(2 * kWalkerGravity * kJumpHeight);
        player.grounded = false;
        player.jumpBufferTicks = 0;
        player.coyoteTicks = 0;
        events.push_back({EventType::Jump, player.position, player.ground});
    }
}

/// Walks, and follows the floor up and down steps. The eye stays behind and catches up later.
void travel(const Collision& collision, Player& player) {
    const float before = player.position.y;
    slide(collision, bodyOf(player), player.grounded ? kStepHeight : kAirborneStep, kTickSeconds,
          player.position, player.velocity);
    if (player.grounded) {
        const auto floor = floorUnder(collision, bodyOf(player), player.position, kStepHeight);
        player.grounded = floor && floor->firm;
        if (player.grounded) {
            player.position.y = floor->height;
            player.ground = floor->surface;
        }
    }
    player.eyeHeight -= player.position.y - before;
}

/// Returns the height from which a body at rest would have fallen to land as hard, or 0.
float fly(const Collision& collision, Player& player, Events& events) {
    const float peak =
        player.position.y + player.velocity.y * player.velocity.y / (2 * kWalkerGravity);
    const auto floor = drop(collision, bodyOf(player), kWalkerGravity, kTickSeconds,
                            player.position, player.velocity);
    if (!floor) {
        return 0;
    }
    const float fall = peak - floor->height;
    player.grounded = true;
    player.ground = floor->surface;
    if (fall > kSilentFall) {
        events.push_back({EventType::Land, player.position, floor->surface,
                          std::min(fall / kHarmfulFall, 1.0F)});
    }
    return fall;
}

/// Pushing at a ladder climbs it, or descends if one looks down; pulling away descends. One who
/// falls past it facing it takes hold, and a jump lets go. Returns whether the player is on it.
bool climb(const Collision& collision, const Input& input, bool jumps, Player& player) {
    // Its top is a floor to one who stands on it, and a hold to one who has just stepped off.
    const vec3 toward =
        ladderBeside(collision, player.position, player.grounded ? 0.01F : -0.01F, kHoldReach);
    const vec3 wish = wishOf(input.move, player);
    const float push = glm::dot(wish, toward);
    const float rate = push > 0 && player.pitch < kLookingDown ? -push : push;
    const bool catches =
        player.velocity.y <= 0 && glm::dot(lookDirection(player.yaw), toward) > kFacingLadder;
    const bool holds = rate > kFacingLadder || (!player.grounded && (player.climbing || catches));
    if (toward == vec3(0) || !holds) {
        return false;
    }
    if (jumps && player.climbing) {
        player.velocity = (vec3(0, 1, 0) - toward) * kLadderKick;
        return false;
    }
    if (!player.climbing && player.velocity.y > 0) {
        return false;
    }
    // Leaning in on the way up is what carries one over the top.
    const vec3 level = wish - toward * (push - std::max(rate, 0.0F));
    player.velocity = (level / 2.0F + vec3(0, rate, 0)) * kClimbSpeed;
    const float before = player.position.y;
    slide(collision, bodyOf(player), kAirborneStep, kTickSeconds, player.position, player.velocity);
    player.eyeHeight -= player.position.y - before;
    player.grounded =
        drop(collision, bodyOf(player), 0, kTickSeconds, player.position, player.velocity)
            .has_value();
    player.ground = SurfaceType::Ladder;
    player.sprinting = false;
    return true;
}

void settleEye(const Collision& collision, Player& player) {
    const float wanted = player.crouching ? kCrouchingEyeHeight : kStandingEyeHeight;
    player.eyeHeight += (wanted - player.eyeHeight) * kEyeSettling * kTickSeconds;
    const Cylinder body = bodyOf(player);
    const float ceiling = body.height + headroom(collision, body, player.position, body.height);
    player.eyeHeight = std::clamp(player.eyeHeight, kLowestEye, ceiling - kEyeClearance);
}

void pace(const PlayerTuning& tuning, Player& player, Events& events) {
    const float speed =
        player.climbing ? std::abs(player.velocity.y) : glm::length(flattened(player.velocity));
    const float length = player.climbing ? kShortestPace : kShortestPace + kPacePerSpeed * speed;
    const float stride = player.stride + speed * kTickSeconds / length;
    if (std::floor(stride) > std::floor(player.stride)) {
        events.push_back({EventType::Footstep, player.position, player.ground,
                          std::min(speed / tuning.sprintSpeed, 1.0F)});
    }
    player.stride = std::fmod(stride, 2.0F);
}

}  // namespace

float movePlayer(const Collision& collision, const PlayerTuning& tuning, const Input& input,
                 Buttons held, Player& player, Events& events) {
    const bool jumps = input.buttons.has(Button::Jump) && !held.has(Button::Jump);
    look(input.turn, player);
    chooseStance(collision, input, player);
    player.climbing = climb(collision, input, jumps, player);
    if (!player.climbing) {
        accelerate(tuning, input.move, player);
        jump(jumps, player, events);
        travel(collision, player);
    }
    float fall = 0;
    if (player.grounded || player.climbing) {
        pace(tuning, player, events);
    } else {
        fall = fly(collision, player, events);
    }
    settleEye(collision, player);
    return fall;
}

}  // namespace salt::shooter::sim
