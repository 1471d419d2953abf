#include "runtime/engine/audio/mixer.hpp"

#include <benchmark/benchmark.h>

#include <algorithm>
#include <memory>

namespace salt::inline engine::audio {
namespace {

Sound noise(SoundClass soundClass, double seconds, int channels, bool loop, Random& random) {
    std::vector<float> samples(static_cast<std::size_t>(seconds * kSampleRate) * channels);
    std::ranges::generate(samples, [&] { return random.spread(0.3F); });
    return {.soundClass = soundClass,
            .variants = {{.channels = channels, .loop = loop, .samples = toPcm(samples)}}};
}

/// Every voice placed, pitched and muffled, in a doorway so that both rooms ring, under all stems.
/// The argument is the voices' channels. `core_percent` is the cost of keeping up.
void everyVoiceBusy(benchmark::State& state) {
    Random random(1);
    const Sound voice = noise(SoundClass::Robot, 3, static_cast<int>(state.range(0)), true, random);
    const Sound stem = noise(SoundClass::Music, 48, 2, true, random);
    const Sound yard = noise(SoundClass::Room, 1.5, 2, false, random);
    const Sound warehouse = noise(SoundClass::Room, 2.4, 2, false, random);
    const auto mixer =
        std::make_unique<Mixer>(Fixtures{&yard, &warehouse, {&stem, &stem, &stem, &stem, &stem}});
    std::array<float, std::size_t{2} * kBlockFrames> stereo{};
    while (state.KeepRunning()) {
        for (std::uint32_t key = 1; key <= kVoiceCount; ++key) {
            mixer->sustain(key, voice,
                           {.position = random.inBox(vec3(-20), vec3(20)),
                            .pitch = random.range(0.8F, 1.2F),
                            .muffle = 0.5F});
        }
        mixer->commit({.indoors = 0.5F, .stemGains = {1, 1, 1, 1, 1}});
        mixer->render(stereo);
        benchmark::DoNotOptimize(stereo);
    }
    using benchmark::Counter;
    state.counters["voices"] = mixer->busyVoices();
    state.counters["core_percent"] =
        Counter(kBlockSeconds / 100, Counter::kIsIterationInvariantRate | Counter::kInvert);
}

BENCHMARK(everyVoiceBusy)->ArgName("channels")->Arg(1)->Arg(2)->Unit(benchmark::kMicrosecond);

}  // namespace
}  // namespace salt::inline engine::audio
