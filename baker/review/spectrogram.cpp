#include "baker/review/spectrogram.hpp"

#include <kiss_fftr.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <memory>

#include "common/image/colour.hpp"
#include "common/math/exact.hpp"

namespace salt::review {
namespace {

using synthesis::Samples;
using synthesis::Signal;

/// The power in each bin of a Hann window of a signal, averaged over its channels.
class Analyser {
  public:
    explicit Analyser(int size)
        : plan_(kiss_fftr_alloc(size, 0, nullptr, nullptr), std::free), window_(size) {
        for (int i = 0; i < size; ++i) {
            const double hann = 1 - synthesis::sineOfTurns(1.0 * i / size + 0.25);
            window_[i] = static_cast<float>(2 * hann / size);
        }
    }

    int size() const { return static_cast<int>(window_.size()); }

    /// Averaged over frames from `first` to `last`, so that a long sound leaves nothing unseen.
    Samples power(const Signal& signal, int first, int last) const {
        const int steps = std::max(1, 2 * (last - first) / size());
        const float share = 1 / static_cast<float>(steps * signal.channels.size());
        Samples sum(size() / 2 + 1);
        Samples windowed(size());
        std::vector<kiss_fft_cpx> bins(sum.size());
        for (const Samples& channel : signal.channels) {
            for (int step = 0; step < steps; ++step) {
                const int start = first + (last - first) / steps * step - size() / 2;
                for (int i = 0; i < size(); ++i) {
                    const bool inside = start + i >= 0 && start + i < signal.frames();
                    windowed[i] = inside ? window_[i] * channel[start + i] : 0;
                }
                kiss_fftr(plan_.get(), windowed.data(), bins.data());
                for (std::size_t bin = 0; bin < bins.size(); ++bin) {
                    sum[bin] += share * (bins[bin].r * bins[bin].r + bins[bin].i * bins[bin].i);
                }
            }
        }
        return sum;
    }

  private:
    std::unique_ptr<kiss_fftr_state, void (*)(void*)> plan_;
    Samples window_;
};

/// `height` runs from 0 at the top of the picture to 1 at the bottom.
double hertzAt(double height) {
    return kHighestShownHertz * exact::pow(double{kLowestShownHertz / kHighestShownHertz}, height);
}

float strongest(const Samples& power, double lowBin, double highBin) {
    const auto last = static_cast<double>(power.size() - 1);
    const double middle = (lowBin + highBin) / 2;
    if (middle >= last) {
        return 0;
    }
    const auto below = static_cast<std::size_t>(middle);
    float most = glm::mix(power[below], power[below + 1], middle - std::floor(middle));
    for (double bin = std::ceil(lowBin); bin <= std::min(highBin, last); ++bin) {
        most = std::max(most, power[static_cast<std::size_t>(bin)]);
    }
    return most;
}

Rgba8 heat(float level, float lift) {
    const std::array stops{vec3(0.02F, 0.02F, 0.06F), vec3(0.16F, 0.07F, 0.38F),
                           vec3(0.58F, 0.14F, 0.45F), vec3(0.93F, 0.38F, 0.22F),
                           vec3(0.99F, 0.80F, 0.30F), vec3(1, 1, 0.95F)};
    const float place = std::clamp(1 - level / kQuietestShown, 0.0F, 0.999F) * (stops.size() - 1);
    const auto stop = static_cast<std::size_t>(place);
    const vec3 colour = glm::mix(stops[stop], stops[stop + 1], glm::fract(place)) + lift;
    return {toByte(colour.r), toByte(colour.g), toByte(colour.b), 255};
}

}  // namespace

Signal toSignal(const Clip& clip) {
    Signal signal = Signal::silence(clip.rate, clip.channels, clip.frames());
    for (int side = 0; side < clip.channels; ++side) {
        for (int frame = 0; frame < clip.frames(); ++frame) {
            signal.channels[side][frame] =
                static_cast<float>(clip.samples[frame * clip.channels + side]) / kPcmFullScale;
        }
    }
    return signal;
}

Image<float> spectrogram(const Signal& signal, double seconds, int columns, int rows) {
    // No one window shows both the bass's pitch and the treble's timing.
    constexpr double kCrossover = 500;  // Hz
    const double hop = seconds * signal.rate / columns;
    int size = 256;
    while (size < 2048 && size < 2 * hop) {
        size *= 2;
    }
    const std::array analysers{Analyser(size), Analyser(4 * size)};
    std::vector<double> edges;
    for (int row = 0; row <= rows; ++row) {
        edges.push_back(hertzAt(1.0 * row / rows));
    }
    Image<float> levels(columns, rows);
    for (int column = 0; column < columns; ++column) {
        const auto first = static_cast<int>(column * hop);
        const auto last = static_cast<int>((column + 1) * hop);
        const std::array powers{analysers[0].power(signal, first, last),
                                analysers[1].power(signal, first, last)};
        for (int row = 0; row < rows; ++row) {
            const int band = edges[row] < kCrossover ? 1 : 0;
            const double binsPerHertz = 1.0 * analysers[band].size() / signal.rate;
            const float power =
                strongest(powers[band], edges[row + 1] * binsPerHertz, edges[row] * binsPerHertz);
            levels.at(column, row) = std::max(
                kQuietestShown, static_cast<float>(synthesis::toDecibels(std::sqrt(power))));
        }
    }
    return levels;
}

double spectralDistance(const Image<float>& a, const Image<float>& b) {
    double sum = 0;
    int count = 0;
    for (std::size_t i = 0; i < a.pixels.size(); ++i) {
        const double difference = a.pixels[i] - b.pixels[i];
        sum += difference * difference;
        count += std::max(a.pixels[i], b.pixels[i]) > kQuietestShown ? 1 : 0;
    }
    return std::sqrt(sum / std::max(count, 1));
}

Image<Rgba8> drawSpectrogram(const Image<float>& levels) {
    Image<Rgba8> picture(levels.width, levels.height);
    for (int y = 0; y < levels.height; ++y) {
        const auto decadeAt = [&](int row) {
            return std::floor(exact::log10(hertzAt(1.0 * row / levels.height)));
        };
        const bool ruled = decadeAt(y) != decadeAt(y + 1);
        for (int x = 0; x < levels.width; ++x) {
            picture.at(x, y) = heat(levels.at(x, y), ruled && x % 4 == 0 ? 0.3F : 0);
        }
    }
    return picture;
}

Image<Rgba8> drawWaveform(const Signal& signal, double seconds, int width, int height) {
    constexpr Rgba8 kBackground{12, 14, 20, 255};
    constexpr Rgba8 kPeak{70, 140, 190, 255};
    constexpr Rgba8 kBody{175, 220, 245, 255};
    Image<Rgba8> picture(width, height, kBackground);
    const double hop = seconds * signal.rate / width;
    const auto rowOf = [&](float level) {
        return std::clamp(static_cast<int>((1 - level) / 2 * static_cast<float>(height)), 0,
                          height - 1);
    };
    for (int x = 0; x < width && x * hop < signal.frames(); ++x) {
        const auto first = static_cast<int>(x * hop);
        const int count = std::min(static_cast<int>(hop) + 1, signal.frames() - first);
        float lowest = 1;
        float highest = -1;
        float energy = 0;
        for (const Samples& channel : signal.channels) {
            for (const float sample : std::span(channel).subspan(first, count)) {
                lowest = std::min(lowest, sample);
                highest = std::max(highest, sample);
                energy += sample * sample;
            }
        }
        const float rms = std::sqrt(energy / static_cast<float>(count * signal.channels.size()));
        for (int y = rowOf(highest); y <= rowOf(lowest); ++y) {
            picture.at(x, y) = y >= rowOf(rms) && y <= rowOf(-rms) ? kBody : kPeak;
        }
    }
    return picture;
}

}  // namespace salt::review
