#include "baker/review/sound_panel.hpp"

#include "baker/kit/synthesis/analysis.hpp"
#include "baker/review/sheet.hpp"
#include "baker/review/spectrogram.hpp"
#include "common/core/error.hpp"

namespace salt::review {

Panel drawSoundPanel(const AssetView& asset, int cell) {
    if (asset.entry.files.empty()) {
        fail("{} has no files", asset.entry.id);
    }
    const std::string& path = asset.entry.files.front().path;
    const Clip clip = decodeWav(asset.read(path), path);
    const synthesis::Signal signal = toSignal(clip);
    const int width = 2 * cell;
    const int waveHeight = cell / 4;

    Image<Rgba8> picture(width, cell);
    paste(picture, drawWaveform(signal, clip.seconds(), width, waveHeight), {0, 0});
    paste(picture, drawSpectrogram(spectrogram(signal, clip.seconds(), width, cell - waveHeight)),
          {0, waveHeight});
    const std::size_t variants = asset.entry.files.size();
    return {picture, fmt::format("{}{:g} s{}, {:.0f} LUFS, peak {:.0f}",
                                 variants > 1 ? fmt::format("{} x ", variants) : "", clip.seconds(),
                                 clip.loop ? " loop" : "", synthesis::loudness(signal),
                                 synthesis::toDecibels(synthesis::peak(signal)))};
}

}  // namespace salt::review
