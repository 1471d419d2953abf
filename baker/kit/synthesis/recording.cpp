#include "baker/kit/synthesis/recording.hpp"

#include <algorithm>
#include <cmath>

#include "common/math/exact.hpp"

namespace salt::inline kit::synthesis {
namespace {

constexpr int kReach = 64;  // frames either side, at the lower of the two rates
constexpr int kPhases = 512;
/// Of the lower rate. The window blurs it by 2 / kReach either way, so the band ends at a half.
constexpr double kCutoff = 0.5 - 2.0 / kReach;

/// From the middle outwards, under Blackman and Harris's window of four terms.
const std::vector<double>& kernel() {
    static const std::vector<double> kTable = [] {
        std::vector<double> table(kReach * kPhases + 2);
        table[0] = 2 * kCutoff;
        for (int index = 1; index < kReach * kPhases; ++index) {
            const double time = static_cast<double>(index) / kPhases;
            const double angle = kTurn / 2 * time / kReach;
            const double window = 0.35875 + 0.48829 * exact::cos(angle) +
                                  0.14128 * exact::cos(2 * angle) + 0.01168 * exact::cos(3 * angle);
            table[index] = window * exact::sin(kTurn * kCutoff * time) / (kTurn / 2 * time);
        }
        return table;
    }();
    return kTable;
}

}  // namespace

Samples Recording::play(std::size_t channel, double start, double step, int frames) const {
    const Samples& source = signal.channels[channel];
    const auto sampleAt = [&](std::int64_t frame) -> double {
        if (loop && (frame >= loop->end || (frame < 0 && loop->start == 0))) {
            const int length = loop->end - loop->start;
            frame = loop->start + ((frame - loop->start) % length + length) % length;
        }
        return frame >= 0 && frame < std::ssize(source) ? source[frame] : 0;
    };
    const bool isCopy = step == 1 && start == std::floor(start);
    const double width = std::max(step, 1.0);
    const std::vector<double>& weights = kernel();
    Samples played(frames);
    for (int index = 0; index < frames; ++index) {
        const double at = start + index * step;
        if (isCopy) {
            played[index] = static_cast<float>(sampleAt(static_cast<std::int64_t>(at)));
            continue;
        }
        double sum = 0;
        const auto last = static_cast<std::int64_t>(std::floor(at + kReach * width));
        for (auto frame = static_cast<std::int64_t>(std::ceil(at - kReach * width)); frame <= last;
             ++frame) {
            const double phase = std::abs(static_cast<double>(frame) - at) * (kPhases / width);
            const auto below = static_cast<int>(phase);
            sum += sampleAt(frame) *
                   (weights[below] + (weights[below + 1] - weights[below]) * (phase - below));
        }
        played[index] = static_cast<float>(sum / width);
    }
    return played;
}

Recording Recording::withChannels(int count) const {
    Recording mixed = *this;
    std::vector<Samples>& channels = mixed.signal.channels;
    if (std::ssize(channels) > count) {
        for (int frame = 0; frame < signal.frames(); ++frame) {
            float sum = 0;
            for (const Samples& channel : signal.channels) {
                sum += channel[frame];
            }
            channels[0][frame] = sum / static_cast<float>(channels.size());
        }
        channels.resize(1);
    }
    channels.resize(count, Samples(channels[0]));
    return mixed;
}

Recording Recording::atRate(int rate) const {
    double step = static_cast<double>(signal.rate) / rate;
    double start = 0;
    Recording result{{.rate = rate}};
    const auto framesIn = [&](double frames) {
        return static_cast<int>(std::round(frames / step));
    };
    if (loop) {
        const int length = std::max(framesIn(loop->end - loop->start), 1);
        step = static_cast<double>(loop->end - loop->start) / length;
        result.loop = {framesIn(loop->start), framesIn(loop->start) + length};
        start = loop->start - result.loop->start * step;
    }
    // What follows a loop is heard only when the loop is let go.
    const int looped = loop ? result.loop->end : 0;
    const int rest = std::max(framesIn(signal.frames() - (loop ? loop->end : 0)), loop ? 0 : 1);
    const Recording once{signal};
    for (std::size_t channel = 0; channel < signal.channels.size(); ++channel) {
        Samples& samples = result.signal.channels.emplace_back(play(channel, start, step, looped));
        const Samples tail = once.play(channel, start + looped * step, step, rest);
        samples.insert(samples.end(), tail.begin(), tail.end());
    }
    return result;
}

}  // namespace salt::inline kit::synthesis
