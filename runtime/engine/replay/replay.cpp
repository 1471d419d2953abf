#include "runtime/engine/replay/replay.hpp"

#include <algorithm>
#include <bit>
#include <charconv>
#include <cmath>

#include "common/core/error.hpp"
#include "common/core/files.hpp"
#include "common/core/json.hpp"
#include "common/core/messages.hpp"
#include "common/core/text.hpp"

namespace salt::inline engine::replay {
namespace {

constexpr int kFormat = 2;
constexpr float kLargestInput = 1000;
constexpr std::string_view kBlanks = " \t\n";

std::string_view takeLine(std::string_view& text) {
    const std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    return line;
}

bool isBlank(std::string_view text) {
    return text.find_first_not_of(kBlanks) == std::string_view::npos;
}

template <typename Number>
bool take(std::string_view& line, Number& number) {
    line.remove_prefix(std::min(line.find_first_not_of(kBlanks), line.size()));
    const auto [end, error] = std::from_chars(line.data(), line.data() + line.size(), number);
    line.remove_prefix(end - line.data());
    return error == std::errc();
}

bool take(std::string_view& line, vec2& pair) {
    return take(line, pair.x) && take(line, pair.y) && std::abs(pair.x) <= kLargestInput &&
           std::abs(pair.y) <= kLargestInput;
}

/// `text` begins on line `number` of `file`.
std::vector<Input> readRuns(std::string_view text, std::size_t ticks, const std::string& file,
                            std::ptrdiff_t number) {
    std::vector<Input> inputs;
    std::ptrdiff_t last = number;
    for (; !text.empty(); ++number) {
        std::string_view line = takeLine(text);
        if (isBlank(line)) {
            continue;
        }
        std::size_t count = 0;
        Input input;
        if (!take(line, count) || !take(line, input.move) || !take(line, input.turn) ||
            !take(line, input.buttons) || !isBlank(line)) {
            fail("{}:{}: expected a count, four numbers within {} of zero, and the buttons", file,
                 number, kLargestInput);
        }
        if (count > ticks - inputs.size()) {
            fail("{}:{}: goes on past the {} ticks that the first line gives", file, number, ticks);
        }
        inputs.insert(inputs.end(), count, input);
        last = number;
    }
    if (inputs.size() < ticks) {
        fail("{}:{}: is cut short, after {} of {} ticks", file, last, inputs.size(), ticks);
    }
    return inputs;
}

/// A tick's character is '0' plus the bits of left, right, forward, back and the one button.
std::vector<Input> readKeys(const Value& keys) {
    constexpr int kBits = 5;
    std::vector<Input> inputs;
    for (const char tick : keys.text()) {
        if (tick < '0' || tick >= '0' + (1 << kBits)) {
            keys.fail("these are not keys that saltplay recorded");
        }
        const auto bit = [&](int index) { return (tick - '0') >> index & 1; };
        inputs.push_back({.move = vec2(bit(1) - bit(0), bit(2) - bit(3)),
                          .buttons = static_cast<std::uint16_t>(bit(4))});
    }
    return inputs;
}

/// Format 1 was two: a level's had the runs of today, and a sprite scene's was JSON alone.
Replay migrate(const Value& header) {
    Replay replay{.origin = {.game = kShooter, .cache = header["cache"].text()},
                  .lastHash = header["state_hash"].text()};
    if (header.has("keys")) {
        replay.origin.game = kStealth;
        replay.origin.scene = header["scene"].text();
        replay.inputs = readKeys(header["keys"]);
    } else {
        replay.start = header["start"];
    }
    return replay;
}

Replay readHeader(const Value& header) {
    if (header["world"].text().empty()) {
        header["world"].fail("'world' is empty");
    }
    return {.origin = {header["game"].text(), header["scene"].text(), header["world"].text(),
                       header["cache"].text()},
            .start = header["start"],
            .lastHash = header["state_hash"].text()};
}

/// 0 and -0 compare equal, but can leave states whose hashes differ.
bool isSame(const Input& a, const Input& b) {
    const auto bits = [](vec2 pair) { return std::bit_cast<std::uint64_t>(pair); };
    return a == b && bits(a.move) == bits(b.move) && bits(a.turn) == bits(b.turn);
}

std::string nameOf(const Origin& origin) {
    return origin.scene.empty() ? "a level" : fmt::format("the scene '{}'", origin.scene);
}

}  // namespace

std::string write(const Replay& replay) {
    const auto& [game, scene, world, cache] = replay.origin;
    std::string text = toJson(Value::table({{"format", kFormat},
                                            {"game", game},
                                            {"scene", scene},
                                            {"world", world},
                                            {"cache", cache},
                                            {"start", replay.start},
                                            {"ticks", replay.inputs.size()},
                                            {"state_hash", replay.lastHash}})) +
                       '\n';
    for (auto run = replay.inputs.begin(); run != replay.inputs.end();) {
        const auto end = std::find_if(run, replay.inputs.end(),
                                      [&](const Input& input) { return !isSame(input, *run); });
        text += fmt::format("{} {} {} {} {} {}\n", end - run, run->move.x, run->move.y, run->turn.x,
                            run->turn.y, run->buttons);
        run = end;
    }
    return text;
}

Replay read(std::string_view text, const std::string& file) {
    const std::string plain = normaliseText(text);
    const std::string_view all = plain;
    const std::size_t first = all.find_first_not_of(kBlanks);
    if (first == std::string_view::npos || all[first] != '{') {
        fail("{}:1: not a replay; --record writes one", file);
    }
    // The JSON is one line, unless it is indented and so opens with a line of its own.
    const std::string_view line = all.substr(0, all.find('\n', first));
    const std::string_view json = isBlank(line.substr(first + 1)) ? all : line;
    const Value header = parseJson(json, file);
    const bool isOld = checkFormat(header, kFormat) < kFormat;
    Replay replay = isOld ? migrate(header) : readHeader(header);
    if (!isOld || !header.has("keys")) {
        replay.inputs = readRuns(all.substr(json.size()), header["ticks"].index(kMostTicks + 1),
                                 file, std::ranges::count(json, '\n') + 1);
    }
    return replay;
}

Replay load(const std::string& file, const Origin& here) {
    Replay replay = read(asText(readFile(file)), file);
    const Origin& there = replay.origin;
    if (there.game == here.game && there.world == here.world) {
        return replay;
    }
    if (there.scene != here.scene) {
        fail("{}: was recorded in {}, and this is {}{}", file, nameOf(there), nameOf(here),
             there.scene.empty() ? "" : "; --scene chooses one");
    }
    if (there.game != here.game) {
        fail("{}: was recorded in the game '{}', and this is '{}'", file, there.game, here.game);
    }
    if (replay.knowsItsWorld()) {
        fail(
            "{}: was recorded in another world ({}) than this cache holds ({}): what is solid, "
            "where things stand or the rules differ; bake the recipe and seed that it was recorded "
            "with, at any quality",
            file, there.world, here.world);
    }
    return replay;
}

int judge(const Replay& replay, const std::string& file, const Origin& here,
          std::string_view hash) {
    if (hash == replay.lastHash) {
        return 0;
    }
    if (!replay.knowsItsWorld() && replay.origin.cache != here.cache) {
        say("{}: was recorded on another cache, and ended in another state on this one. A "
            "replay of format 1 does not name its world, so it was played and judged by "
            "its last state; bake the recipe and seed that it was recorded with\n",
            file);
        return 2;
    }
    say("{}: ended in another state than it was recorded in; it was edited, or made by "
        "another version of saltplay\n",
        file);
    return 1;
}

}  // namespace salt::inline engine::replay
