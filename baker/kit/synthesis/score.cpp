#include "baker/kit/synthesis/score.hpp"

#include <fmt/core.h>

#include <array>

#include "common/core/text.hpp"
#include "common/math/exact.hpp"

namespace salt::inline kit::synthesis {
namespace {

constexpr std::size_t kMostLettersInBar = 400;
constexpr double kAccent = 1.4;
constexpr double kGhost = 0.45;

double frequencyOf(const std::string& name, const Value& bar) {
    constexpr std::array kSemitonesAboveC{9, 11, 0, 2, 4, 5, 7};
    constexpr int kA4 = 4 * 12 + 9;
    if (name == "x") {
        return 0;
    }
    const bool altered = name.size() == 3 && (name[1] == '#' || name[1] == 'b');
    if ((name.size() != 2 && !altered) || name[0] < 'A' || name[0] > 'G' || name.back() < '0' ||
        name.back() > '9') {
        bar.fail(fmt::format("'{}' is not a note such as C4, F#2 or Bb3, nor x, - or .", name));
    }
    const int accidental = !altered ? 0 : name[1] == '#' ? 1 : -1;
    const int semitone = (name.back() - '0') * 12 + kSemitonesAboveC[name[0] - 'A'] + accidental;
    return 440 * exact::exp2((semitone - kA4) / 12.0);
}

std::vector<std::string> stepsOf(const Value& bar) {
    if (bar.text().size() > kMostLettersInBar) {
        bar.fail(fmt::format("this bar is over the limit of {} characters", kMostLettersInBar));
    }
    std::vector<std::string> steps = split(bar.text(), ' ');
    std::erase(steps, "");
    if (steps.empty()) {
        bar.fail("this bar is empty; a bar of rest is \".\"");
    }
    return steps;
}

}  // namespace

std::vector<Note> readScore(const Value& bars) {
    std::vector<Note> notes;
    std::size_t firstSounding = 0;
    const Value* played = nullptr;
    double barNumber = 0;
    for (const Value& bar : bars.items()) {
        played = bar.text() == "%" ? played : &bar;
        if (played == nullptr) {
            bar.fail("there is no bar before this % to repeat");
        }
        const std::vector<std::string> steps = stepsOf(*played);
        const double length = 1 / static_cast<double>(steps.size());
        for (std::size_t index = 0; index < steps.size(); ++index) {
            std::string step = steps[index];
            if (step == "-") {
                for (std::size_t held = firstSounding; held < notes.size(); ++held) {
                    notes[held].length += length;
                }
                continue;
            }
            firstSounding = notes.size();
            if (step == ".") {
                continue;
            }
            const double level = step.back() == '!' ? kAccent : step.back() == '?' ? kGhost : 1;
            if (level != 1 && step.size() > 1) {
                step.pop_back();
            }
            const double start = barNumber + static_cast<double>(index) * length;
            for (const std::string& name : split(step, '+')) {
                notes.push_back({start, length, frequencyOf(name, *played), level});
            }
        }
        ++barNumber;
    }
    return notes;
}

}  // namespace salt::inline kit::synthesis
