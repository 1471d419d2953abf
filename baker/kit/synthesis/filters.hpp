#pragma once

#include "baker/kit/synthesis/signal.hpp"

namespace salt::inline kit::synthesis {

enum class FilterType { Lowpass, Highpass, Bandpass, Notch, Peak, LowShelf, HighShelf };

constexpr double kFlattestQ = 0.7071;

/// A biquad from Robert Bristow-Johnson's "Audio EQ Cookbook".
struct Filter {
    FilterType type = FilterType::Lowpass;
    double frequency = 1000;
    double q = kFlattestQ;
    double gain = 0;  ///< decibels, of a peak or shelf
    Curve sweep;      ///< octaves above `frequency`
};

/// `startTime` is the sweep's time at the first sample.
void applyFilter(std::span<float> samples, int rate, const Filter& filter, double startTime = 0);

/// One way in which a struck body rings.
struct Mode {
    double frequency = 0;
    double decay = 0;  ///< seconds to fall by 60 dB
    double level = 1;  ///< its amplitude after a unit impulse
};

/// The first `frames` of the modes' answer to `excitation`. Modes that the rate cannot hold are
/// left out.
Samples resonate(std::span<const float> excitation, int rate, std::span<const Mode> modes,
                 int frames);

/// Echoes alone, each `feedback` times the last and dulled above `tone` Hz. In stereo they bounce
/// from left to right.
Signal echoes(const Signal& signal, double seconds, double feedback, double tone);

/// Reverberation alone, from a feedback delay network, about as loud as a steady input.
Signal reverberation(const Signal& signal, double decay, double tone);

/// Bends through tanh, with the signal's peak at `drive` on the curve.
void saturate(Signal& signal, double drive);

}  // namespace salt::inline kit::synthesis
