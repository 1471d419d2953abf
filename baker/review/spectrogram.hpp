#pragma once

#include "baker/kit/synthesis/signal.hpp"
#include "common/cache/sound/wav.hpp"
#include "common/image/image.hpp"

// Measures and pictures of a baked sound, for sheets and diffs.
namespace salt::review {

constexpr float kLowestShownHertz = 30;
constexpr float kHighestShownHertz = 20'000;
constexpr float kQuietestShown = -96;  // dBFS

synthesis::Signal toSignal(const Clip& clip);

/// The level in dBFS of the strongest partial in each band at each time, where a full-scale sine
/// is 0. Rows are evenly spaced in pitch, the highest first. Columns span `seconds`, which may
/// pass the sound's end, so that two sounds can be compared cell by cell.
Image<float> spectrogram(const synthesis::Signal& signal, double seconds, int columns, int rows);

/// The root mean square difference in decibels between two spectrograms of one size, over the
/// cells where either has something to show.
double spectralDistance(const Image<float>& a, const Image<float>& b);

/// With lines at 100 Hz, 1 kHz and 10 kHz.
Image<Rgba8> drawSpectrogram(const Image<float>& levels);
/// Peaks, with the RMS level inside them, against full scale.
Image<Rgba8> drawWaveform(const synthesis::Signal& signal, double seconds, int width, int height);

}  // namespace salt::review
