#include "baker/kit/synthesis/filters.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "common/math/exact.hpp"

namespace salt::inline kit::synthesis {
namespace {

/// Added inside feedback loops, which would otherwise decay into slow denormal numbers.
constexpr double kFloor = 1e-25;
constexpr double kHighestOfRate = 0.47;

struct Coefficients {
    double b0, b1, b2, a0, a1, a2;
};

Coefficients shelf(double gain, double cosine, double alpha, double side) {
    const double a = fromDecibels(gain / 2);
    const double slope = 2 * std::sqrt(a) * alpha;
    const double c = side * cosine;
    return {a * (a + 1 - (a - 1) * c + slope), side * 2 * a * (a - 1 - (a + 1) * c),
            a * (a + 1 - (a - 1) * c - slope), a + 1 + (a - 1) * c + slope,
            side * -2 * (a - 1 + (a + 1) * c), a + 1 + (a - 1) * c - slope};
}

Coefficients cookbook(const Filter& filter, double angle) {
    const double c = exact::cos(angle);
    const double alpha = std::sqrt(1 - c * c) / (2 * filter.q);
    const auto withPoles = [&](double b0, double b1, double b2) {
        return Coefficients{b0, b1, b2, 1 + alpha, -2 * c, 1 - alpha};
    };
    switch (filter.type) {
        case FilterType::Lowpass:
            return withPoles((1 - c) / 2, 1 - c, (1 - c) / 2);
        case FilterType::Highpass:
            return withPoles((1 + c) / 2, -(1 + c), (1 + c) / 2);
        case FilterType::Bandpass:
            return withPoles(alpha, 0, -alpha);
        case FilterType::Notch:
            return withPoles(1, -2 * c, 1);
        case FilterType::LowShelf:
            return shelf(filter.gain, c, alpha, 1);
        case FilterType::HighShelf:
            return shelf(filter.gain, c, alpha, -1);
        case FilterType::Peak:
            break;
    }
    const double a = fromDecibels(filter.gain / 2);
    return {1 + alpha * a, -2 * c, 1 - alpha * a, 1 + alpha / a, -2 * c, 1 - alpha / a};
}

Coefficients coefficientsAt(const Filter& filter, int rate, double time) {
    constexpr double kLowest = 5;  // Hz
    const double frequency = std::clamp(filter.frequency * exact::exp2(filter.sweep.at(time)),
                                        kLowest, kHighestOfRate * rate);
    const Coefficients raw = cookbook(filter, kTurn * frequency / rate);
    const double unit = 1 / raw.a0;
    return {raw.b0 * unit, raw.b1 * unit, raw.b2 * unit, 1, raw.a1 * unit, raw.a2 * unit};
}

/// A delay whose output is dulled by one pole.
class DampedLine {
  public:
    DampedLine(double seconds, double tone, int rate)
        : ring_(std::max(1, toFrames(seconds, rate))),
          follow_(1 - exact::exp(-kTurn * tone / rate)) {}

    double read() {
        dulled_ += follow_ * (ring_[at_] - dulled_);
        return dulled_;
    }
    void write(double sample) {
        ring_[at_] = sample + kFloor;
        at_ = at_ + 1 == ring_.size() ? 0 : at_ + 1;
    }

  private:
    std::vector<double> ring_;
    std::size_t at_ = 0;
    double follow_;
    double dulled_ = 0;
};

/// Seconds, in no simple ratio to each other, so that their echoes never pile up.
constexpr std::array kReverbDelays{0.0297, 0.0371, 0.0411, 0.0533, 0.0619, 0.0727, 0.0839, 0.0971};
using ReverbTaps = std::array<double, kReverbDelays.size()>;

/// Feeds every line to every other, and multiplies their power by their number.
void hadamard(ReverbTaps& taps) {
    for (std::size_t half = 1; half < taps.size(); half *= 2) {
        for (std::size_t group = 0; group < taps.size(); group += 2 * half) {
            for (std::size_t i = group; i < group + half; ++i) {
                const double sum = taps[i] + taps[i + half];
                taps[i + half] = taps[i] - taps[i + half];
                taps[i] = sum;
            }
        }
    }
}

}  // namespace

void applyFilter(std::span<float> samples, int rate, const Filter& filter, double startTime) {
    constexpr std::size_t kSweepStep = 32;
    const std::size_t step = filter.sweep.points.size() > 1 ? kSweepStep : samples.size();
    // Direct form I: its state is the signal itself, so a change of coefficients makes no click.
    double x1 = 0;
    double x2 = 0;
    double y1 = 0;
    double y2 = 0;
    for (std::size_t first = 0; first < samples.size(); first += step) {
        const double time = startTime + static_cast<double>(first) / rate;
        const Coefficients k = coefficientsAt(filter, rate, time);
        for (float& sample : samples.subspan(first, std::min(step, samples.size() - first))) {
            const double y = k.b0 * sample + k.b1 * x1 + k.b2 * x2 + kFloor - k.a2 * y2 - k.a1 * y1;
            x2 = x1;
            x1 = sample;
            y2 = y1;
            y1 = y;
            sample = static_cast<float>(y);
        }
    }
}

Samples resonate(std::span<const float> excitation, int rate, std::span<const Mode> modes,
                 int frames) {
    constexpr double kDecaysToSilence = 1.6;
    Samples sum(frames);
    const auto driven = static_cast<int>(excitation.size());
    for (const Mode& mode : modes) {
        if (mode.frequency > kHighestOfRate * rate) {
            continue;
        }
        const double angle = kTurn * mode.frequency / rate;
        const double radius = decayPerSample(mode.decay, rate);
        const double input = mode.level * exact::sin(angle);
        const double a1 = 2 * radius * exact::cos(angle);
        const double a2 = radius * radius;
        const int end = std::min(frames, driven + toFrames(kDecaysToSilence * mode.decay, rate));
        double y1 = 0;
        double y2 = 0;
        for (int i = 0; i < end; ++i) {
            const double push = i < driven ? input * excitation[i] + kFloor : 0;
            const double y = push - a2 * y2 + a1 * y1;
            y2 = y1;
            y1 = y;
            sum[i] += static_cast<float>(y);
        }
    }
    return sum;
}

Signal echoes(const Signal& signal, double seconds, double feedback, double tone) {
    Signal wet = signal;
    DampedLine left(seconds, tone, signal.rate);
    DampedLine right = left;
    const bool stereo = signal.channels.size() == 2;
    for (int i = 0; i < signal.frames(); ++i) {
        const double dry = (signal.channels.front()[i] + signal.channels.back()[i]) / 2;
        const double first = left.read();
        const double second = right.read();
        left.write(dry + feedback * (stereo ? second : first));
        right.write(feedback * first);
        wet.channels.back()[i] = static_cast<float>(second);
        wet.channels.front()[i] = static_cast<float>(first);
    }
    return wet;
}

Signal reverberation(const Signal& signal, double decay, double tone) {
    const double lineCount = kReverbDelays.size();
    std::vector<DampedLine> lines;
    ReverbTaps feedback{};
    double lostPower = 0;
    for (const double seconds : kReverbDelays) {
        const double kept = fromDecibels(-60 * seconds / decay);
        feedback[lines.size()] = kept / std::sqrt(lineCount);
        lostPower += (1 - kept * kept) / lineCount;
        lines.emplace_back(seconds, tone, signal.rate);
    }
    const double level = std::sqrt(lostPower / lineCount);
    Signal wet = signal;
    for (int i = 0; i < signal.frames(); ++i) {
        ReverbTaps taps;
        for (std::size_t line = 0; line < taps.size(); ++line) {
            taps[line] = lines[line].read();
        }
        hadamard(taps);
        const std::array dry{signal.channels.front()[i], signal.channels.back()[i]};
        for (std::size_t line = 0; line < taps.size(); ++line) {
            lines[line].write(dry[line % 2] + feedback[line] * taps[line]);
        }
        wet.channels.back()[i] = static_cast<float>(level * taps[6]);
        wet.channels.front()[i] = static_cast<float>(level * taps[3]);
    }
    return wet;
}

void saturate(Signal& signal, double drive) {
    normalise(signal, drive);
    for (Samples& channel : signal.channels) {
        for (float& sample : channel) {
            sample = exact::tanh(sample);
        }
    }
}

}  // namespace salt::inline kit::synthesis
