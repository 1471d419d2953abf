#include "baker/review/diff/comparison.hpp"

#include "baker/import/recording.hpp"
#include "baker/kit/synthesis/analysis.hpp"
#include "baker/review/spectrogram.hpp"
#include "common/core/error.hpp"

namespace salt::review::diff {
namespace {

constexpr ivec2 kGrid(576, 224);
constexpr float kHottestDecibels = 24;

struct Heard {
    explicit Heard(const Version& version)
        : signal(importer::readSound(version.contents, version.path).recording.signal),
          peak(std::max<double>(synthesis::toDecibels(synthesis::peak(signal)), kQuietestShown)),
          loudness(std::max<double>(synthesis::loudness(signal), kQuietestShown)) {}

    synthesis::Signal signal;
    double peak;
    double loudness;
};

}  // namespace

Comparison compareSounds(const Version& before, const Version& after, const Options& options) {
    const Heard a(before);
    const Heard b(after);
    const double seconds = std::max(a.signal.seconds(), b.signal.seconds());
    const Image<float> old = spectrogram(a.signal, seconds, kGrid.x, kGrid.y);
    const Image<float> now = spectrogram(b.signal, seconds, kGrid.x, kGrid.y);
    const double distance = spectralDistance(old, now);
    const double change = std::max(distance, std::abs(a.loudness - b.loudness));
    Comparison result{
        .measures = Value::table({{"seconds", pairOf(a.signal.seconds(), b.signal.seconds())},
                                  {"peak", pairOf(a.peak, b.peak)},
                                  {"loudness", pairOf(a.loudness, b.loudness)},
                                  {"spectral_distance", distance}}),
        .summary = fmt::format("spectrum {:.1f} dB apart; {:.3g} -> {:.3g} s, peak {:.1f} -> "
                               "{:.1f} dBFS, {:.1f} -> {:.1f} LUFS",
                               distance, a.signal.seconds(), b.signal.seconds(), a.peak, b.peak,
                               a.loudness, b.loudness),
        .visibility = change / kHottestDecibels,
        .isTolerated = options.tolerances.decibels && change <= *options.tolerances.decibels &&
                       a.signal.channels.size() == b.signal.channels.size()};
    if (options.drawFigures) {
        Image<Rgba8> heat(kGrid.x, kGrid.y);
        for (std::size_t index = 0; index < heat.pixels.size(); ++index) {
            const float step = std::max(old.pixels[index], kQuietestShown) -
                               std::max(now.pixels[index], kQuietestShown);
            heat.pixels[index] = displayed(heatColour(std::abs(step) / kHottestDecibels));
        }
        result.figures.push_back({"spectrogram", drawSpectrogram(old), drawSpectrogram(now), heat,
                                  fmt::format("yellow is {} dB or more", kHottestDecibels)});
    }
    return result;
}

}  // namespace salt::review::diff
