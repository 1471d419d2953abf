#include "runtime/shooter/sim/state.hpp"

#include <fmt/core.h>

#include <bit>
#include <type_traits>

#include "runtime/shooter/sim/steering.hpp"

namespace salt::shooter::sim {
namespace {

/// FNV-1a over each field in turn, so that padding never counts. The structured bindings stop
/// compiling when a struct gains a field that is not hashed.
class Hasher {
  public:
    std::uint64_t result() const { return hash_; }

    void add(const State& all, bool withRadio) {
        const auto& [tick, held, random, lastId, player, rifle, enemies, bolts, progress, radio,
                     score, checkpoint, works] = all;
        addAll(tick, held, random, lastId, player, rifle, enemies, bolts, progress);
        if (withRadio) {
            add(radio);
        }
        addAll(score, checkpoint, works);
    }

  private:
    void add(const Player& all) {
        const auto& [position, velocity, yaw, pitch, eyeHeight, grounded, crouching, sprinting,
                     climbing, ground, stride, coyoteTicks, jumpBufferTicks, health, sinceHurt,
                     adrift, dryLand] = all;
        addAll(position, velocity, yaw, pitch, eyeHeight, grounded, crouching, sprinting, climbing,
               ground, stride, coyoteTicks, jumpBufferTicks, health, sinceHurt, adrift, dryLand);
    }
    void add(const Rifle& all) {
        const auto& [magazine, reserve, handling, progress, aim, lowered, spread, trigger,
                     sinceShot, untilReady, shotWanted, bloom, kick, climb] = all;
        addAll(magazine, reserve, handling, progress, aim, lowered, spread, trigger, sinceShot,
               untilReady, shotWanted, bloom, kick, climb);
    }
    void add(const Enemy& all) {
        const auto& [id, species, position, velocity, yaw, pitch, roll, gaze, grounded, health,
                     sinceHit, sinceShot, awareness, action, actionTime, actionLength, holdsRounds,
                     mind] = all;
        addAll(id, species, position, velocity, yaw, pitch, roll, gaze, grounded, health, sinceHit,
               sinceShot, awareness, action, actionTime, actionLength, holdsRounds, mind);
    }
    void add(const Mind& all) {
        const auto& [target, goal, route, tactic, seesPlayer, suspicion, sinceContact, untilPlan,
                     untilAttack, side, stride, strain, shotsLeft, patrol, patrolStop] = all;
        addAll(target, goal, route, tactic, seesPlayer, suspicion, sinceContact, untilPlan,
               untilAttack, side, stride, strain, shotsLeft, patrol, patrolStop);
    }
    void add(const Route& all) {
        const auto& [corners, count, next] = all;
        addAll(corners, count, next);
    }
    void add(const Bolt& all) {
        const auto& [id, species, position, velocity, age] = all;
        addAll(id, species, position, velocity, age);
    }
    void add(const Progress& all) {
        const auto& [outcome, sinceEnd, relaysCut, cratesEmptied, relayInReach, cutting, exitOpen,
                     threat, houndsToCome, gullsToCome, packToCome, untilArrival] = all;
        addAll(outcome, sinceEnd, relaysCut, cratesEmptied, relayInReach, cutting, exitOpen, threat,
               houndsToCome, gullsToCome, packToCome, untilArrival);
    }
    void add(const Radio& all) {
        const auto& [line, shownFor, length, waiting, said] = all;
        addAll(line, shownFor, length, waiting, said);
    }
    void add(const Score& all) {
        const auto& [ticks, shots, hits, weakPointHits, kills, deaths] = all;
        addAll(ticks, shots, hits, weakPointHits, kills, deaths);
    }
    void add(const Checkpoint& all) {
        const auto& [difficulty, relaysCut, lastRelay, rounds, score, works] = all;
        addAll(difficulty, relaysCut, lastRelay, rounds, score, works);
    }
    /// Adds nothing where nothing has happened, so a level without triggers keeps its hashes.
    void add(const Works& all) {
        const auto& [fired, held, doors, inReach] = all;
        if (all != Works{}) {
            for (std::size_t trigger = 0; trigger < kTriggerSlots; ++trigger) {
                addAll(fired[trigger], held[trigger]);
            }
            addAll(doors, inReach);
        }
    }
    void add(const DoorState& all) {
        const auto& [share, open, moving, waited, untilUndone] = all;
        addAll(share, open, moving, waited, untilUndone);
    }
    void add(Speech speech) { addAll(speech.first, speech.end); }
    void add(Flags flags) { add(flags.bits); }
    void add(Buttons buttons) { add(buttons.bits()); }
    void add(Random random) { add(random.state()); }
    template <typename Item, std::size_t Count>
    void add(const std::array<Item, Count>& items) {
        for (const Item& item : items) {
            add(item);
        }
    }
    void add(vec2 vector) { addAll(vector.x, vector.y); }
    void add(vec3 vector) { addAll(vector.x, vector.y, vector.z); }
    void add(float number) { add(std::bit_cast<std::uint32_t>(number)); }
    template <typename Whole>
        requires std::is_integral_v<Whole> || std::is_enum_v<Whole>
    void add(Whole whole) {
        for (int shift = 0; shift < 32; shift += 8) {
            hash_ = (hash_ ^ (static_cast<std::uint32_t>(whole) >> shift & 0xFF)) * kPrime;
        }
    }
    template <typename... Fields>
    void addAll(const Fields&... fields) {
        (add(fields), ...);
    }

    static constexpr std::uint64_t kPrime = 0x100000001B3;
    std::uint64_t hash_ = 0xCBF29CE484222325;
};

/// Nothing moves this far in a tick unless it was put there.
constexpr float kTeleport = 2;  // metres

float mixCyclic(float from, float to, float fraction, float period) {
    return from + std::remainder(to - from, period) * fraction;
}

void blend(const Player& from, float fraction, Player& to) {
    if (glm::distance(from.position, to.position) > kTeleport) {
        return;
    }
    to.position = glm::mix(from.position, to.position, fraction);
    to.velocity = glm::mix(from.velocity, to.velocity, fraction);
    to.yaw = wrapAngle(mixCyclic(from.yaw, to.yaw, fraction, kTau));
    to.pitch = glm::mix(from.pitch, to.pitch, fraction);
    to.eyeHeight = glm::mix(from.eyeHeight, to.eyeHeight, fraction);
    to.stride = std::fmod(mixCyclic(from.stride, to.stride, fraction, 2), 2.0F);
}

/// For a clock or a share that only counts up until it starts again.
void blendRising(float from, float fraction, float& to) {
    to = to >= from ? glm::mix(from, to, fraction) : to;
}

void blend(const Rifle& from, float fraction, Rifle& to) {
    blendRising(from.progress, fraction, to.progress);
    blendRising(from.sinceShot, fraction, to.sinceShot);
    to.aim = glm::mix(from.aim, to.aim, fraction);
    to.lowered = glm::mix(from.lowered, to.lowered, fraction);
    to.spread = glm::mix(from.spread, to.spread, fraction);
}

void blend(const Enemy& from, float fraction, Enemy& to) {
    if (from.id != to.id || !to.exists() || glm::distance(from.position, to.position) > kTeleport) {
        return;
    }
    to.position = glm::mix(from.position, to.position, fraction);
    to.velocity = glm::mix(from.velocity, to.velocity, fraction);
    to.yaw = wrapAngle(mixCyclic(from.yaw, to.yaw, fraction, kTau));
    to.pitch = glm::mix(from.pitch, to.pitch, fraction);
    to.roll = glm::mix(from.roll, to.roll, fraction);
    to.gaze = unitOr(glm::mix(from.gaze, to.gaze, fraction), to.gaze);
    blendRising(from.actionTime, fraction, to.actionTime);
}

}  // namespace

State interpolate(const State& previous, const State& next, float fraction) {
    State between = next;
    blend(previous.player, fraction, between.player);
    blend(previous.rifle, fraction, between.rifle);
    for (std::size_t slot = 0; slot < next.enemies.size(); ++slot) {
        blend(previous.enemies[slot], fraction, between.enemies[slot]);
    }
    for (std::size_t slot = 0; slot < next.bolts.size(); ++slot) {
        const Bolt& before = previous.bolts[slot];
        if (Bolt& bolt = between.bolts[slot]; bolt.id == before.id) {
            bolt.position = glm::mix(before.position, bolt.position, fraction);
        }
    }
    blendRising(previous.progress.cutting, fraction, between.progress.cutting);
    for (std::size_t door = 0; door < kDoorSlots; ++door) {
        float& share = between.works.doors[door].share;
        share = glm::mix(previous.works.doors[door].share, share, fraction);
    }
    return between;
}

std::uint64_t stateHash(const State& state, bool withRadio) {
    Hasher hasher;
    hasher.add(state, withRadio);
    return hasher.result();
}

std::string hashText(const State& state, bool withRadio) {
    return fmt::format("{:016x}", stateHash(state, withRadio));
}

}  // namespace salt::shooter::sim
