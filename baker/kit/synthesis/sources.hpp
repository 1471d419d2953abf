#pragma once

#include <functional>

#include "baker/kit/synthesis/signal.hpp"

namespace salt::inline kit::synthesis {

enum class NoiseColour { White, Pink, Brown };

/// Flat, or falling by 3 or 6 dB an octave from about 20 Hz.
Samples noise(NoiseColour colour, int frames, int rate, Random& random);

enum class Wave { Sine, Triangle, Saw, Square };

/// Corners and steps are rounded with polynomials (polyBLEP, polyBLAMP) to keep aliases low.
struct Oscillator {
    Wave wave = Wave::Sine;
    double frequency = 440;
    double phase = 0;    ///< turns
    double fmRatio = 1;  ///< of the frequency of a sine that modulates the phase
    double fmIndex = 0;  ///< radians
};

/// A factor on a frequency for each frame, from a function of time that gives semitones.
std::vector<double> pitchContour(int frames, int rate,
                                 const std::function<double(double)>& semitones);

void addOscillator(std::span<float> samples, int rate, const Oscillator& oscillator,
                   std::span<const double> contour);

/// Attack, hold, decay, sustain and release, in seconds. With no sustain it is the exponential
/// envelope of something struck.
struct Envelope {
    double attack = 0;
    double hold = 0;
    double decay = 0;    ///< to get within 60 dB of the sustain level; 0 for no decay
    double sustain = 0;  ///< a level, in [0, 1]
    double release = 0;

    /// How long there is anything to hear, if the release begins after `gate` seconds.
    double length(double gate) const;
};

void applyEnvelope(std::span<float> samples, int rate, const Envelope& envelope, double gate);

}  // namespace salt::inline kit::synthesis
