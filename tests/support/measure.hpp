#pragma once

#include <algorithm>
#include <cmath>
#include <complex>
#include <numbers>
#include <span>
#include <vector>

// Measures of a signal, straight from their definitions and sharing no code with what they judge.
namespace salt::test {

using Wave = std::span<const float>;

inline double decibels(double amplitude) {
    return 20 * std::log10(amplitude);
}

inline double rms(Wave wave) {
    double energy = 0;
    for (const double sample : wave) {
        energy += sample * sample;
    }
    return std::sqrt(energy / static_cast<double>(wave.size()));
}

inline double peakOf(Wave wave) {
    const auto [lowest, highest] = std::ranges::minmax(wave);
    return std::max(-lowest, highest);
}

/// The magnitude of the Fourier transform. Of an impulse response, that is its gain.
inline double fourier(Wave wave, double frequency, int rate) {
    const std::complex<double> turn = std::polar(1.0, -2 * std::numbers::pi * frequency / rate);
    std::complex<double> phase = 1;
    std::complex<double> sum = 0;
    for (const double sample : wave) {
        sum += sample * phase;
        phase *= turn;
    }
    return std::abs(sum);
}

/// Of the sine at this frequency.
inline double amplitudeAt(Wave wave, double frequency, int rate) {
    return 2 * fourier(wave, frequency, rate) / static_cast<double>(wave.size());
}

/// The largest second difference: a click is a sharp corner.
inline double sharpestCorner(Wave wave) {
    float sharpest = 0;
    for (std::size_t i = 2; i < wave.size(); ++i) {
        sharpest = std::max(sharpest, std::abs(wave[i] - 2 * wave[i - 1] + wave[i - 2]));
    }
    return sharpest;
}

/// The most that sharpestCorner can be for a sine.
inline double cornerOfSine(double amplitude, double frequency, int rate) {
    return amplitude * std::pow(2 * std::numbers::pi * frequency / rate, 2);
}

inline std::vector<float> sine(double amplitude, double frequency, int frames, int rate) {
    std::vector<float> wave(frames);
    for (int i = 0; i < frames; ++i) {
        wave[i] =
            static_cast<float>(amplitude * std::sin(2 * std::numbers::pi * frequency * i / rate));
    }
    return wave;
}

struct Stereo {
    std::vector<float> left;
    std::vector<float> right;

    void append(Wave interleaved) {
        for (std::size_t i = 0; i < interleaved.size(); i += 2) {
            left.push_back(interleaved[i]);
            right.push_back(interleaved[i + 1]);
        }
    }
};

}  // namespace salt::test
