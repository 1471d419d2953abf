#include "baker/import/wav.hpp"

#include <sndfile.h>

#include <cmath>

#include "common/core/error.hpp"

namespace salt::importer {

synthesis::Signal readAnyWav(const Blob& contents, const std::string& file) {
    SF_INFO info{};
    const std::unique_ptr<SNDFILE, int (*)(SNDFILE*)> sound(sf_open(file.c_str(), SFM_READ, &info),
                                                            sf_close);
    constexpr int kHighestRate = 768'000;
    if (!sound || info.frames <= 0 || info.frames > 8 * std::ssize(contents) ||
        info.samplerate > kHighestRate) {
        fail("{}: not a WAV file with any sound in it", file);
    }
    std::vector<float> samples(info.frames * info.channels);
    sf_readf_float(sound.get(), samples.data(), info.frames);
    synthesis::Signal signal =
        synthesis::Signal::silence(info.samplerate, info.channels, static_cast<int>(info.frames));
    for (std::size_t index = 0; index < samples.size(); ++index) {
        signal.channels[index % info.channels][index / info.channels] =
            std::isfinite(samples[index]) ? samples[index] : 0;
    }
    return signal;
}

}  // namespace salt::importer
