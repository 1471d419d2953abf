#pragma once

#include <cstdint>
#include <vector>

#include "common/cache/mission/mission.hpp"
#include "common/cache/model/collider.hpp"
#include "common/math/vectors.hpp"

namespace salt::shooter::sim {

enum class EventType : std::uint8_t {
    Footstep,  ///< at the feet, on `surface` (Ladder for a rung); strength is 1 at a sprint
    Jump,      ///< at the feet, from `surface`
    Land,      ///< at the feet, on `surface`; strength is 1 for a fall that would hurt
    Splash,    ///< the player fell into the sea here
    Rescue,    ///< and is now back on land, here: the view jumps
    Hurt,      ///< `direction` points to the cause, or is zero; strength is the health lost
    Death,
    Retry,  ///< the state went back to a checkpoint: drop all that was derived from it

    Shot,     ///< from the eye, along `direction`, stopping at `end`; `index` counts shots
    Impact,   ///< a bullet met `surface` (Water is the sea), whose normal is `direction`
    DryFire,  ///< the trigger was pulled on nothing
    MagazineOut,
    MagazineIn,
    BoltRelease,  ///< in an empty reload only
    MeleeSwing,
    MeleeHit,  ///< on `surface`, whose normal is `direction`; a machine gives an EnemyHit too
    Pickup,    ///< `index` is the number of rounds gained

    // In these, `index` is a slot of State::enemies, and `species` is set.
    EnemyHit,      ///< where it was struck; `direction` is the normal
    WeakPointHit,  ///< in place of EnemyHit
    EnemyKilled,   ///< it starts to die
    Explosion,     ///< and, a moment later, blows up
    EnemyAlert,    ///< it has noticed something; strength is 1 for the player, 0.5 for a noise
    EnemyStep,     ///< a hound's feet, on `surface`; strength is 1 at a run
    FireWarning,   ///< Action::Charge begins
    LungeWarning,  ///< Action::Coil begins
    Lunge,
    EnemyShot,   ///< at the muzzle, along `direction`
    BoltImpact,  ///< a bolt met `surface`, whose normal is `direction`; no `index`
    BoltPass,    ///< a bolt just missed the player, flying along `direction`; no `index`

    CutStart,    ///< `index` is one of Mission::relays
    RelayCut,    ///< the same
    Checkpoint,  ///< State::checkpoint has changed
    Wave,        ///< `index` is one of Mission::waves
    Radio,       ///< `index` is one of Mission::lines
    Won,

    Trigger,    ///< `index` is one of the level's triggers
    DoorStart,  ///< `index` is one of its doors, which sets off
    DoorStop,   ///< and has come to either end of its way
};

/// Something that happened in a tick, for sound and effects. The simulation never reads one back.
struct Event {
    EventType type = EventType::Footstep;
    vec3 position{0};
    SurfaceType surface = SurfaceType::Concrete;
    float strength = 1;  ///< in [0, 1]
    vec3 direction{0};   ///< unit, or zero
    vec3 end{0};
    int index = 0;
    Species species = Species::Hound;
};

using Events = std::vector<Event>;

}  // namespace salt::shooter::sim
