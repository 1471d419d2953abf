#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "common/core/value.hpp"
#include "common/math/vectors.hpp"

// A replay holds inputs and no states: the simulations are exact, so they need nothing else. The
// file is text, to be read and compared. Its first line is a JSON object of the format, the Origin,
// the start, the number of ticks and the last state's hash. Each further line is
//
//     ticks move.x move.y turn.x turn.y buttons
//
// for a run of equal inputs, with numbers in the shortest form that reads back exactly.
namespace salt::inline engine::replay {

constexpr std::size_t kMostTicks = std::size_t{24} * 3600 * 60;  // a day

constexpr const char* kShooter = "shooter";
constexpr const char* kStealth = "stealth";

/// All that a player does in one tick. Each game gives it its own meaning.
struct Input {
    vec2 move{0};  ///< x to the right, y forward
    vec2 turn{0};
    std::uint16_t buttons = 0;

    bool operator==(const Input&) const = default;
};

/// Where a game is played.
struct Origin {
    std::string game;
    std::string scene;  ///< empty for a cache's level
    std::string world;  ///< a Fingerprint of all that the simulation reads
    std::string cache;  ///< Cache::identity; it only explains a replay that has no `world`
};

struct Replay {
    Origin origin;
    Value start = Value::table();  ///< the game's own
    std::vector<Input> inputs;     ///< one a tick
    std::string lastHash;

    /// False if it was read from format 1, which named only the whole cache.
    bool knowsItsWorld() const { return !origin.world.empty(); }
};

std::string write(const Replay& replay);
/// Reads every format. Fails with `file` and the line.
Replay read(std::string_view text, const std::string& file);

/// Reads the file, and fails if it is known to belong somewhere other than `here`.
Replay load(const std::string& file, const Origin& here);

/// The exit status for a replay that has run out in the state `hash`. Prints why it is not 0.
int judge(const Replay& replay, const std::string& file, const Origin& here, std::string_view hash);

}  // namespace salt::inline engine::replay
