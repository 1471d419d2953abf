#pragma once

#include <array>
#include <bit>
#include <bitset>
#include <cstdint>
#include <string>

#include "common/cache/model/collider.hpp"
#include "common/math/random.hpp"
#include "common/math/vectors.hpp"
#include "runtime/shooter/sim/enemy.hpp"
#include "runtime/shooter/sim/input.hpp"

// All that changes in a game: plain data of a fixed size, so a copy allocates nothing. Times are in
// seconds, lengths in metres and angles in radians.
namespace salt::shooter::sim {

constexpr int kTicksPerSecond = 60;
constexpr float kTickSeconds = 1.0F / kTicksPerSecond;

constexpr float kStandingEyeHeight = 1.66F;
constexpr float kMaxPitch = radians(88);
constexpr float kRescueSeconds = 1.2F;
constexpr int kMostBolts = 48;

struct Player {
    vec3 position{0};  ///< between the feet
    vec3 velocity{0};
    float yaw = 0;  ///< in [-pi, pi]; recoil is in it already, as it is in the pitch
    float pitch = 0;
    /// Above `position`. It eases through a crouch and over steps, and sinks on death.
    float eyeHeight = kStandingEyeHeight;
    bool grounded = true;
    bool crouching = false;
    bool sprinting = false;
    bool climbing = false;                       ///< on a ladder
    SurfaceType ground = SurfaceType::Concrete;  ///< what was last stood on
    /// Counts steps, in [0, 2): a foot comes down at each whole number.
    float stride = 0;
    int coyoteTicks = 0;      ///< left in which to jump after walking off an edge
    int jumpBufferTicks = 0;  ///< left in which an early press of jump still counts
    float health = 1;         ///< a share of the whole
    float sinceHurt = kLongAgo;
    /// Time in the sea. At kRescueSeconds the player is put back on land: fade out until then.
    float adrift = 0;
    vec3 dryLand{0};  ///< where that will be

    vec3 eye() const { return position + vec3(0, eyeHeight, 0); }
};

enum class Handling : std::uint8_t { Ready, Reload, EmptyReload, Melee };

// The values of Rifle::progress at which the events fire.
constexpr float kMagazineOutAt = 0.2F;
constexpr float kMagazineInAt = 0.62F;
constexpr float kBoltReleaseAt = 0.82F;
constexpr float kMeleeStrikeAt = 0.3F;

struct Rifle {
    int magazine = 0;  ///< rounds ready to fire
    int reserve = 0;
    Handling handling = Handling::Ready;
    float progress = 0;  ///< through a reload or a melee strike, 0 to 1
    float aim = 0;       ///< 0 at the hip, 1 down the sight; it moves at a steady rate
    float lowered = 0;   ///< the same, 1 while sprinting, climbing or cutting
    float spread = 0;    ///< half the angle of the cone in which the next bullet flies
    bool trigger = false;
    float sinceShot = kLongAgo;
    float untilReady = 0;
    float shotWanted = 0;  ///< time left in which a tap that came too early still fires
    float bloom = 0;       ///< the part of the spread that firing added
    vec2 kick{0};          ///< recoil still to be added to yaw and pitch
    float climb = 0;       ///< pitch that recoil added, and that will settle back
};

enum class Outcome : std::uint8_t { Playing, Won, Dead };

/// For the debrief. It carries on through deaths.
struct Score {
    std::uint32_t ticks = 0;  ///< of play
    int shots = 0;
    int hits = 0;
    int weakPointHits = 0;
    int kills = 0;
    int deaths = 0;
};

/// The bits of a set of Mission::relays, Mission::crates or cues.
struct Flags {
    std::uint32_t bits = 0;

    bool has(std::size_t index) const { return (bits >> index & 1U) != 0; }
    void set(std::size_t index) { bits |= 1U << index; }
    int count() const { return std::popcount(bits); }
};

struct Radio {
    int line = -1;  ///< the one of Mission::lines to show, or -1
    float shownFor = 0;
    float length = 0;
    std::array<Speech, 4> waiting{};
    Flags said;  ///< cues
};

struct Progress {
    Outcome outcome = Outcome::Playing;
    float sinceEnd = 0;  ///< since the outcome stopped being Playing
    Flags relaysCut;
    Flags cratesEmptied;    ///< each cut fills them again
    int relayInReach = -1;  ///< an uncut one that holding Use would cut
    float cutting = 0;      ///< 0 to 1
    bool exitOpen = false;
    /// How fierce the fight is, 0 to 1 and smooth, for the mix.
    float threat = 0;
    int houndsToCome = 0;
    int gullsToCome = 0;
    int packToCome = 0;  ///< of those, the ones that are coming in now
    float untilArrival = 0;
};

constexpr std::size_t kTriggerSlots = 256;
constexpr std::size_t kDoorSlots = 128;

/// A node that triggers move. Times are in ticks.
struct DoorState {
    float share = 0;      ///< of its way: 0 as it was modelled, 1 open
    bool open = false;    ///< which way it is bound
    bool moving = false;  ///< in the last tick
    int waited = 0;       ///< for a body to get out of its way; below 0 while it backs off
    int untilUndone = 0;  ///< before it goes back by itself, if above 0

    bool operator==(const DoorState&) const = default;
};

/// What a level's triggers have done. It stays as it starts in a level without any.
struct Works {
    std::bitset<kTriggerSlots> fired;
    /// Those that hold the player, or whose marker is used.
    std::bitset<kTriggerSlots> held;
    std::array<DoorState, kDoorSlots> doors{};
    int inReach = -1;  ///< the trigger that pressing Use would fire

    bool operator==(const Works&) const = default;
};

/// Enough to take up a game again. With no relay cut, it is the start of the mission.
struct Checkpoint {
    Difficulty difficulty = Difficulty::Normal;
    Flags relaysCut;
    int lastRelay = 0;  ///< where the player stands
    int rounds = 0;
    Score score;
    Works works;
};

struct State {
    std::uint32_t tick = 0;
    Buttons held;  ///< in the last tick
    Random random{0};
    std::uint32_t lastId = 0;
    Player player;
    Rifle rifle;
    std::array<Enemy, kMostEnemies> enemies{};
    std::array<Bolt, kMostBolts> bolts{};
    Progress progress;
    Radio radio;
    Score score;
    Checkpoint checkpoint;  ///< it holds the game's difficulty too
    Works works;
};

/// The state to draw, `fraction` of the way from one tick to the next.
State interpolate(const State& previous, const State& next, float fraction);

/// Equal for equal states on every machine. It leaves out the radio, which steers nothing and
/// whose timing follows the mission's words; the hash in a replay of format 1 has it in.
std::uint64_t stateHash(const State& state, bool withRadio = false);
std::string hashText(const State& state, bool withRadio = false);

}  // namespace salt::shooter::sim
