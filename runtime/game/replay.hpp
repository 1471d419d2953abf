#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "common/core/value.hpp"
#include "runtime/game/state.hpp"

// A replay holds inputs and no states: the simulation is exact, so it needs nothing else. The file
// is text, to be read and compared. Its first line is a JSON object of the format, the cache's
// hash, the checkpoint, the number of ticks and the last state's hash. Each further line is
//
//     ticks move.x move.y turn.x turn.y buttons
//
// for a run of equal inputs, with numbers in the shortest form that reads back exactly.
namespace salt::game {

constexpr std::size_t kMostReplayTicks = std::size_t{24} * 3600 * kTicksPerSecond;

struct Replay {
    std::string cache;  ///< Cache::identity
    Checkpoint start;
    std::vector<Input> inputs;  ///< one a tick
    std::string lastHash;       ///< as hashText gives it
};

std::string writeReplay(const Replay& replay);
/// Fails with `file` and the line.
Replay readReplay(std::string_view text, const std::string& file);

std::string hashText(const State& state);

Value toValue(const Checkpoint& checkpoint);
Checkpoint readCheckpoint(const Value& value);

}  // namespace salt::game
