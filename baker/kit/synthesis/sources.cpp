#include "baker/kit/synthesis/sources.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "common/math/exact.hpp"

namespace salt::inline kit::synthesis {
namespace {

/// White noise through one pole, at the variance of the white noise itself.
class SmoothedNoise {
  public:
    SmoothedNoise(double corner, int rate, Random& random)
        : keep_(exact::exp(-kTurn * corner / rate)),
          admit_(std::sqrt(1 - keep_ * keep_)),
          // Starts in mid flow, or a short burst would lack its bass.
          state_(random.spread(1)) {}

    double next(double white) {
        state_ = keep_ * state_ + admit_ * white;
        return state_;
    }

  private:
    double keep_;
    double admit_;
    double state_;
};

double fraction(double turns) {
    return turns - std::floor(turns);
}

/// How far inside the sample before (negative) or after a jump at phase 0 this phase is.
double nearness(double phase, double step) {
    if (phase < step) {
        return 1 - phase / step;
    }
    return phase > 1 - step ? (1 - phase) / step - 1 : 0;
}

/// What rounds a fall from 1 to -1 at phase 0.
double roundStep(double phase, double step) {
    const double near = nearness(phase, step);
    return near * std::abs(near);
}

/// What rounds a triangle's trough at phase 0.
double roundCorner(double phase, double step) {
    const double near = std::abs(nearness(phase, step));
    return near * near * near * step * (4.0 / 3);
}

double waveAt(Wave wave, double phase, double step) {
    const auto opposite = [phase] { return phase < 0.5 ? phase + 0.5 : phase - 0.5; };
    switch (wave) {
        case Wave::Triangle:
            return 1 - 4 * std::abs(phase - 0.5) + roundCorner(phase, step) -
                   roundCorner(opposite(), step);
        case Wave::Saw:
            return 2 * phase - 1 + roundStep(phase, step);
        case Wave::Square:
            return (phase < 0.5 ? -1 : 1) + roundStep(phase, step) - roundStep(opposite(), step);
        case Wave::Sine:
            break;
    }
    return sineOfTurns(phase);
}

}  // namespace

Samples noise(NoiseColour colour, int frames, int rate, Random& random) {
    // Poles of equal variance, evenly spaced in pitch, add up to a slope of 3 dB an octave.
    constexpr std::array kCorners{20.0, 100.0, 500.0, 2500.0, 12'500.0};
    const std::size_t count = colour == NoiseColour::Pink    ? kCorners.size()
                              : colour == NoiseColour::Brown ? 1
                                                             : 0;
    std::vector<SmoothedNoise> poles;
    for (const double corner : std::span(kCorners).first(count)) {
        poles.emplace_back(corner, rate, random);
    }
    Samples samples(frames);
    for (float& sample : samples) {
        const double white = random.spread(1);
        double sum = poles.empty() ? white : 0;
        for (SmoothedNoise& pole : poles) {
            sum += pole.next(white);
        }
        sample = static_cast<float>(sum);
    }
    return samples;
}

std::vector<double> pitchContour(int frames, int rate,
                                 const std::function<double(double)>& semitones) {
    constexpr int kStep = 32;
    const auto factorAt = [&](int frame) {
        return exact::exp2(semitones(1.0 * frame / rate) / 12);
    };
    std::vector<double> contour(frames);
    double from = factorAt(0);
    for (int first = 0; first < frames; first += kStep) {
        const double to = factorAt(first + kStep);
        for (int i = 0; i < std::min(kStep, frames - first); ++i) {
            contour[first + i] = from + (to - from) * i / kStep;
        }
        from = to;
    }
    return contour;
}

void addOscillator(std::span<float> samples, int rate, const Oscillator& oscillator,
                   std::span<const double> contour) {
    constexpr double kHighestStep = 0.48;
    const double plainStep = oscillator.frequency / rate;
    const double depth = oscillator.fmIndex / kTurn;
    double phase = oscillator.phase;
    double modulator = 0;
    for (std::size_t i = 0; i < samples.size(); ++i) {
        const double step = plainStep * contour[i];
        if (step > kHighestStep) {
            continue;
        }
        const double bent = depth > 0 ? fraction(phase + depth * sineOfTurns(modulator)) : phase;
        samples[i] += static_cast<float>(waveAt(oscillator.wave, bent, step));
        modulator += step * oscillator.fmRatio;
        phase += step;
        if (phase >= 1) {
            phase -= 1;
        }
    }
}

double Envelope::length(double gate) const {
    constexpr double kDecaysToSilence = 1.3;
    const bool diesAway = decay > 0 && sustain == 0;
    return diesAway ? std::min(gate + release, attack + hold + kDecaysToSilence * decay)
                    : gate + release;
}

void applyEnvelope(std::span<float> samples, int rate, const Envelope& envelope, double gate) {
    constexpr double kNothing = 1e-9;
    const int risen = toFrames(envelope.attack, rate);
    const int held = toFrames(envelope.attack + envelope.hold, rate);
    const int released = toFrames(gate, rate);
    const double releaseFrames = std::max(1.0, envelope.release * rate);
    const double keep = envelope.decay > 0 ? decayPerSample(envelope.decay, rate) : 1;
    double above = 1 - envelope.sustain;
    for (int i = 0; i < std::ssize(samples); ++i) {
        double level = envelope.sustain + above;
        if (i < risen) {
            level *= (i + 0.5) / risen;
        } else if (i >= held && above > kNothing) {
            above *= keep;
        }
        if (i >= released) {
            const double left = std::max(0.0, 1 - (i - released) / releaseFrames);
            level *= left * left;
        }
        samples[i] *= static_cast<float>(level);
    }
}

}  // namespace salt::inline kit::synthesis
