#include "baker/kit/synthesis/analysis.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "baker/kit/synthesis/filters.hpp"

namespace salt::inline kit::synthesis {
namespace {

constexpr double kSilentPeak = -50;  // dBFS
constexpr double kLargestOffset = 0.01;

double mean(const Samples& samples) {
    double sum = 0;
    for (const float sample : samples) {
        sum += sample;
    }
    return sum / static_cast<double>(samples.size());
}

/// A seam clicks if it is a far sharper corner than any of the signal just round it.
bool clicksAtSeam(const Samples& loop, int rate) {
    // Seconds either way: a whole cycle of the lowest saw, whose own edge may fall on the seam.
    constexpr double kNeighbourhood = 0.06;
    constexpr float kFaintest = 0.002F;
    const auto count = static_cast<int>(loop.size());
    const auto at = [&](int frame) { return loop[(frame % count + count) % count]; };
    const auto corner = [&](int frame) {
        return std::abs(at(frame - 1) - 2 * at(frame) + at(frame + 1));
    };
    float usual = 0;
    for (int away = 1; away < std::min(toFrames(kNeighbourhood, rate), count / 2); ++away) {
        usual = std::max({usual, corner(away), corner(-1 - away)});
    }
    return std::max(corner(-1), corner(0)) > 2 * usual + kFaintest;
}

}  // namespace

double loudness(const Signal& signal) {
    constexpr double kStepSeconds = 0.01;
    constexpr std::size_t kStepsInWindow = 10;
    constexpr double kGainAtOneKilohertz = 0.691;
    const Filter head{.type = FilterType::HighShelf, .frequency = 1500, .gain = 4};
    const Filter rumble{.type = FilterType::Highpass, .frequency = 38, .q = 0.5};

    const auto step = static_cast<std::size_t>(toFrames(kStepSeconds, signal.rate));
    std::vector<double> energies(signal.frames() / step + 1);
    for (const Samples& channel : signal.channels) {
        Samples weighted = channel;
        applyFilter(weighted, signal.rate, head);
        applyFilter(weighted, signal.rate, rumble);
        for (std::size_t first = 0; first < weighted.size(); first += step) {
            double energy = 0;
            for (std::size_t i = first; i < std::min(first + step, weighted.size()); ++i) {
                energy += double{weighted[i]} * weighted[i];
            }
            energies[first / step] += energy;
        }
    }
    double window = 0;
    double loudest = 0;
    for (std::size_t i = 0; i < energies.size(); ++i) {
        window += energies[i] - (i >= kStepsInWindow ? energies[i - kStepsInWindow] : 0);
        loudest = std::max(loudest, window);
    }
    const double power = loudest / static_cast<double>(step * kStepsInWindow);
    return toDecibels(std::sqrt(power)) - kGainAtOneKilohertz;
}

std::vector<std::string> faultsOf(const Signal& signal, bool loop) {
    std::vector<std::string> faults;
    const double highest = toDecibels(peak(signal));
    if (highest >= 0) {
        faults.push_back(fmt::format("clips: its peak is {:+.1f} dBFS; lower its gain", highest));
    }
    if (highest < kSilentPeak) {
        faults.push_back(fmt::format("is silent: its peak is under {} dBFS", kSilentPeak));
    }
    double offset = 0;
    bool clicks = false;
    for (const Samples& channel : signal.channels) {
        offset = std::max(offset, std::abs(mean(channel)));
        clicks = clicks || (loop && clicksAtSeam(channel, signal.rate));
    }
    if (offset > kLargestOffset) {
        faults.push_back(fmt::format("has a DC offset of {:.1f}%; add a highpass", 100 * offset));
    }
    if (clicks) {
        faults.emplace_back("clicks at the seam of its loop; soften what begins or ends there");
    }
    return faults;
}

}  // namespace salt::inline kit::synthesis
