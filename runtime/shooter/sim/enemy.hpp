#pragma once

#include <array>
#include <cstdint>

#include "common/cache/mission/mission.hpp"
#include "common/math/vectors.hpp"

namespace salt::shooter::sim {

constexpr float kLongAgo = 1000;  // seconds

/// What a machine believes, and so what colour its eye should be.
enum class Awareness : std::uint8_t {
    Patrol,       ///< nothing is wrong
    Investigate,  ///< it heard or glimpsed something, and goes to look
    Engage,       ///< it knows where the player is
    Search,       ///< it has lost them
};

enum class Action : std::uint8_t {
    Move,     ///< standing still included
    Charge,   ///< the signal before a burst
    Burst,    ///< firing
    Coil,     ///< a hound crouches: the signal before a lunge
    Lunge,    ///< it is in the air
    Stagger,  ///< it reels from a blow, or gathers itself after a lunge
    Dying,    ///< a hound's legs give way; a gull spins down. It ends in an Explosion
    Wreck,    ///< what is left lies still, until its slot is needed
};

enum class Tactic : std::uint8_t { Advance, Flank, Cover, Peek, Rush };

/// The next few corners of a walk.
struct Route {
    std::array<vec3, 6> corners{};
    int count = 0;
    int next = 0;

    bool isDone() const { return next >= count; }
};

/// What only the machine's own thinking reads.
struct Mind {
    vec3 target{0};  ///< where it last saw or heard the player's feet
    vec3 goal{0};    ///< where it is going
    Route route;
    Tactic tactic = Tactic::Advance;
    bool seesPlayer = false;
    float suspicion = 0;  ///< grows while it sees the player; at 1 it engages
    float sinceContact = kLongAgo;
    float untilPlan = 0;
    float untilAttack = 0;
    float side = 1;  ///< which way it circles or flanks: 1 or -1
    float stride = 0;
    float strain = 0;  ///< recent damage; enough of it staggers
    int shotsLeft = 0;
    int patrol = -1;  ///< one of Mission::patrols, or -1 if it came with a wave
    int patrolStop = 0;
};

struct Enemy {
    /// 0 in an empty slot. A slot whose id changes holds another machine.
    std::uint32_t id = 0;
    Species species = Species::Hound;
    /// A hound's is on the floor under its middle, and jumps at a step; a gull's is its middle.
    vec3 position{0};
    vec3 velocity{0};
    float yaw = 0;  ///< of the body, which need not face the way that it moves
    /// For orientation(yaw, pitch, roll): a gull's bank, or the slope that a hound stands on.
    float pitch = 0;
    float roll = 0;
    vec3 gaze{0, 0, -1};  ///< unit, in the world: where the head, gun and searchlight point
    bool grounded = true;
    float health = 1;  ///< a share of the whole
    float sinceHit = kLongAgo;
    float sinceShot = kLongAgo;
    Awareness awareness = Awareness::Patrol;
    Action action = Action::Move;
    float actionTime = 0;      ///< seconds since it began
    float actionLength = 0;    ///< seconds that Charge, Coil, Stagger and a hound's Dying last
    bool holdsRounds = false;  ///< a wreck that the player has yet to walk over
    Mind mind;

    bool exists() const { return id != 0; }
    bool isAlive() const { return exists() && health > 0; }
    /// 0 to 1.
    float progress() const { return actionTime < actionLength ? actionTime / actionLength : 1; }
};

/// A machine's shot. A hound's is fast and thin, a gull's slow enough to step away from.
struct Bolt {
    std::uint32_t id = 0;  ///< 0 in an empty slot
    Species species = Species::Hound;
    vec3 position{0};
    vec3 velocity{0};
    float age = 0;
};

}  // namespace salt::shooter::sim
