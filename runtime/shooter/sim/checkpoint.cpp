#include "runtime/shooter/sim/checkpoint.hpp"

#include <algorithm>

namespace salt::shooter::sim {
namespace {

constexpr std::size_t kMostCount = 1U << 30;

template <std::size_t Count>
Value listOf(const std::bitset<Count>& bits) {
    Value list = Value::list();
    for (std::size_t index = 0; index < Count; ++index) {
        if (bits[index]) {
            list.push(index);
        }
    }
    return list;
}

Value toValue(const Works& works) {
    Value doors = Value::list();
    for (std::size_t index = 0; index < kDoorSlots; ++index) {
        if (const DoorState& door = works.doors[index]; door != DoorState{}) {
            doors.push(Value::table({{"door", index},
                                     {"share", door.share},
                                     {"open", door.open},
                                     {"moving", door.moving},
                                     {"waited", door.waited},
                                     {"until_undone", door.untilUndone}}));
        }
    }
    return Value::table(
        {{"fired", listOf(works.fired)}, {"held", listOf(works.held)}, {"doors", doors}});
}

Works readWorks(const Value& value) {
    constexpr int kLongestWait = 10 * kTicksPerSecond;
    Works works;
    for (const Value& trigger : value["fired"].items()) {
        works.fired.set(trigger.index(kTriggerSlots));
    }
    for (const Value& trigger : value["held"].items()) {
        works.held.set(trigger.index(kTriggerSlots));
    }
    for (const Value& door : value["doors"].items()) {
        works.doors[door["door"].index(kDoorSlots)] = {
            std::clamp(door["share"].number(), 0.0F, 1.0F), door["open"].flag(),
            door["moving"].flag(),
            std::clamp(door["waited"].integer(), -kLongestWait, kLongestWait),
            static_cast<int>(door["until_undone"].index(kMostCount))};
    }
    return works;
}

}  // namespace

Value toValue(const Checkpoint& checkpoint) {
    const Score& score = checkpoint.score;
    Value written = Value::table({
        {"difficulty", static_cast<int>(checkpoint.difficulty)},
        {"relays_cut", checkpoint.relaysCut.bits},
        {"last_relay", checkpoint.lastRelay},
        {"rounds", checkpoint.rounds},
        {"ticks", score.ticks},
        {"shots", score.shots},
        {"hits", score.hits},
        {"weak_point_hits", score.weakPointHits},
        {"kills", score.kills},
        {"deaths", score.deaths},
    });
    if (checkpoint.works != Works{}) {
        written.set("triggers", toValue(checkpoint.works));
    }
    return written;
}

Checkpoint readCheckpoint(const Value& value) {
    const auto count = [&](const char* key) {
        return static_cast<int>(value[key].index(kMostCount));
    };
    return {
        .difficulty = static_cast<Difficulty>(value["difficulty"].index(difficultyNames().size())),
        .relaysCut = {static_cast<std::uint32_t>(value["relays_cut"].index(1U << kMostRelays))},
        .lastRelay = static_cast<int>(value["last_relay"].index(kMostRelays)),
        .rounds = count("rounds"),
        .score = {static_cast<std::uint32_t>(count("ticks")), count("shots"), count("hits"),
                  count("weak_point_hits"), count("kills"), count("deaths")},
        .works = value.has("triggers") ? readWorks(value["triggers"]) : Works{},
    };
}

}  // namespace salt::shooter::sim
