#include "runtime/game/replay.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>

#include "common/core/error.hpp"
#include "common/core/json.hpp"

namespace salt::game {
namespace {

constexpr int kReplayFormat = 1;
constexpr std::size_t kMostCount = 1U << 30;
constexpr float kLargestInput = 1000;

std::string_view takeLine(std::string_view& text) {
    const std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    return line.ends_with('\r') ? line.substr(0, line.size() - 1) : line;
}

template <typename Number>
bool take(std::string_view& line, Number& number) {
    line.remove_prefix(std::min(line.find_first_not_of(' '), line.size()));
    const auto [end, error] = std::from_chars(line.data(), line.data() + line.size(), number);
    line.remove_prefix(end - line.data());
    return error == std::errc();
}

bool take(std::string_view& line, vec2& pair) {
    return take(line, pair.x) && take(line, pair.y) && std::abs(pair.x) <= kLargestInput &&
           std::abs(pair.y) <= kLargestInput;
}

}  // namespace

std::string hashText(const State& state) {
    return fmt::format("{:016x}", stateHash(state));
}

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

std::string writeReplay(const Replay& replay) {
    std::string text = toJson(Value::table({{"format", kReplayFormat},
                                            {"cache", replay.cache},
                                            {"start", toValue(replay.start)},
                                            {"ticks", replay.inputs.size()},
                                            {"state_hash", replay.lastHash}})) +
                       '\n';
    for (auto run = replay.inputs.begin(); run != replay.inputs.end();) {
        // 0 and -0 compare equal, but can leave states whose hashes differ.
        const auto end = std::find_if(run, replay.inputs.end(), [&](const Input& input) {
            return input != *run ||
                   std::bit_cast<std::uint64_t>(input.move) !=
                       std::bit_cast<std::uint64_t>(run->move) ||
                   std::bit_cast<std::uint64_t>(input.turn) !=
                       std::bit_cast<std::uint64_t>(run->turn);
        });
        text += fmt::format("{} {} {} {} {} {}\n", end - run, run->move.x, run->move.y, run->turn.x,
                            run->turn.y, run->buttons.bits());
        run = end;
    }
    return text;
}

Replay readReplay(std::string_view text, const std::string& file) {
    if (!text.starts_with('{')) {
        fail("{}:1: not a replay; --record writes one", file);
    }
    const Value header = parseJson(takeLine(text), file);
    checkFormat(header, kReplayFormat);
    Replay replay{
        header["cache"].text(), readCheckpoint(header["start"]), {}, header["state_hash"].text()};
    const std::size_t ticks = header["ticks"].index(kMostReplayTicks + 1);
    int number = 1;
    while (!text.empty()) {
        ++number;
        std::string_view line = takeLine(text);
        std::size_t count = 0;
        std::uint16_t buttons = 0;
        Input input;
        if (!take(line, count) || !take(line, input.move) || !take(line, input.turn) ||
            !take(line, buttons) || !line.empty()) {
            fail("{}:{}: expected a count, four numbers within {} of zero, and the buttons", file,
                 number, kLargestInput);
        }
        if (count > ticks - replay.inputs.size()) {
            fail("{}:{}: goes on past the {} ticks that the first line gives", file, number, ticks);
        }
        input.buttons = Buttons(buttons);
        replay.inputs.insert(replay.inputs.end(), count, input);
    }
    if (replay.inputs.size() < ticks) {
        fail("{}:{}: is cut short, after {} of {} ticks", file, number, replay.inputs.size(),
             ticks);
    }
    return replay;
}

}  // namespace salt::game
