#include "runtime/shooter/sim/checkpoint.hpp"

namespace salt::shooter::sim {
namespace {

constexpr std::size_t kMostCount = 1U << 30;

}  // namespace

Value toValue(const Checkpoint& checkpoint) {
    const Score& score = checkpoint.score;
    return Value::table({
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
    };
}

}  // namespace salt::shooter::sim
