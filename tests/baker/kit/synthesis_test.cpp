#include <fmt/core.h>
#include <gtest/gtest.h>

#include "baker/kit/synthesis/analysis.hpp"
#include "baker/kit/synthesis/design.hpp"
#include "baker/kit/synthesis/filters.hpp"
#include "baker/kit/synthesis/sources.hpp"
#include "common/cache/cache.hpp"
#include "common/cache/sound/wav.hpp"
#include "common/core/json.hpp"
#include "tests/support/measure.hpp"
#include "tests/support/support.hpp"

namespace salt::synthesis {
namespace {

using test::amplitudeAt;
using test::decibels;
using test::rms;

constexpr int kRate = 48'000;

test::Wave between(const Samples& samples, double from, double to) {
    return test::Wave(samples).subspan(std::lround(from * kRate), std::lround((to - from) * kRate));
}

Samples impulse(int frames) {
    Samples samples(frames);
    samples[0] = 1;
    return samples;
}

/// `table` is a [sound.NAME], as JSON.
Signal render(const std::string& table, std::uint32_t seed = 1) {
    return Design(resolve(Design::schema(), parseJson(table, "sound"))).render(seed);
}

/// The gain of the analogue filter that the cookbook starts from, at `ratio` times its frequency.
double prototypeGain(const Filter& filter, double ratio) {
    const std::complex<double> s(0, ratio);
    const double a = std::pow(10, filter.gain / 40);
    const std::complex<double> poles = s * s + s / filter.q + 1.0;
    const std::complex<double> slope = std::sqrt(a) * s / filter.q;
    const std::array<std::complex<double>, 7> byType{
        1.0 / poles,
        s * s / poles,
        s / filter.q / poles,
        (s * s + 1.0) / poles,
        (s * s + s * a / filter.q + 1.0) / (s * s + s / (a * filter.q) + 1.0),
        a * (s * s + slope + a) / (a * s * s + slope + 1.0),
        a * (a * s * s + slope + 1.0) / (s * s + slope + a)};
    return std::abs(byType[static_cast<int>(filter.type)]);
}

TEST(Synthesis, EveryFilterHasTheResponseOfItsAnaloguePrototype) {
    const auto warped = [](double frequency) { return std::tan(kTurn / 2 * frequency / kRate); };
    Random random(1);
    for (int trial = 0; trial < 42; ++trial) {
        const Filter filter{.type = static_cast<FilterType>(trial % 7),
                            .frequency = random.range(300, 15'000),
                            .q = random.range(0.4F, 4),
                            .gain = random.spread(15)};
        Samples response = impulse(4000);
        applyFilter(response, kRate, filter);
        for (const double frequency : {100.0, 900.0, filter.frequency, 7000.0, 20'000.0}) {
            EXPECT_NEAR(test::fourier(response, frequency, kRate),
                        prototypeGain(filter, warped(frequency) / warped(filter.frequency)), 2e-3)
                << trial << " at " << frequency;
        }
    }
}

TEST(Synthesis, ASweptBandPassesAToneAsItCrossesIt) {
    Samples samples = test::sine(1, 2000, kRate, kRate);
    applyFilter(samples, kRate,
                {.type = FilterType::Bandpass, .frequency = 500, .q = 8, .sweep = {{0, 4}, 1}});
    EXPECT_NEAR(test::peakOf(between(samples, 0.49, 0.51)), 1, 0.02);
    // An octave off, a band of Q 8 passes 1 / sqrt(1 + (8 * 1.5)^2).
    EXPECT_NEAR(amplitudeAt(between(samples, 0.245, 0.255), 2000, kRate), 0.083, 0.005);
    EXPECT_NEAR(amplitudeAt(between(samples, 0.745, 0.755), 2000, kRate), 0.083, 0.005);
}

TEST(Synthesis, AModeIsADampedSine) {
    Random random(2);
    for (int trial = 0; trial < 20; ++trial) {
        const Mode mode{random.range(40, 20'000), random.range(0.1F, 2), random.range(0.1F, 1)};
        const Samples rung = resonate(impulse(1), kRate, std::span(&mode, 1), 6000);
        for (int i = 0; i < 6000; i += 13) {
            ASSERT_NEAR(rung[i],
                        mode.level * std::pow(1e-3, i / (mode.decay * kRate)) *
                            std::sin(kTurn * mode.frequency * (i + 1) / kRate),
                        1e-4);
        }
    }
}

TEST(Synthesis, ARecipesModesHaveTheirFrequenciesAndDecays) {
    const Samples bell = render(R"({"layers": {"bell": {"source": "modes", "frequency": 500,
        "ratios": [1, 4], "ring": 2, "damping": 0.5}}})")
                             .channels[0];
    const auto fall = [&](double frequency) {
        return decibels(amplitudeAt(between(bell, 0.1, 0.2), frequency, kRate) /
                        amplitudeAt(between(bell, 0.4, 0.5), frequency, kRate));
    };
    EXPECT_NEAR(fall(500), 60 * 0.3 / 2, 0.1);
    EXPECT_NEAR(fall(2000), 60 * 0.3 / 1, 0.2);
    EXPECT_GT(amplitudeAt(bell, 500, kRate), 5 * amplitudeAt(bell, 505, kRate));
}

TEST(Synthesis, NoiseHasTheSlopeOfItsColour) {
    for (const auto& [colour, slope] :
         {std::pair(NoiseColour::White, 0), {NoiseColour::Pink, -3}, {NoiseColour::Brown, -6}}) {
        Random random(3);
        const Samples samples = noise(colour, 4 * kRate, kRate, random);
        const auto density = [&](double frequency) {
            Samples band = samples;
            const Filter filter{.type = FilterType::Bandpass, .frequency = frequency, .q = 4};
            applyFilter(band, kRate, filter);
            applyFilter(band, kRate, filter);
            return decibels(rms(band) / std::sqrt(frequency));
        };
        EXPECT_NEAR((density(3200) - density(200)) / 4, slope, 0.4);
    }
}

TEST(Synthesis, OscillatorsHaveTheirFourierSeriesAndLittleAliasing) {
    constexpr double kPitch = 1010;
    constexpr double kPi = std::numbers::pi;
    struct Series {
        Wave wave;
        double first, second, third, fortySeventh;
    };
    for (const Series& series : {Series{Wave::Saw, 2 / kPi, 1 / kPi, 2 / (3 * kPi), 2 / (47 * kPi)},
                                 Series{Wave::Square, 4 / kPi, 0, 4 / (3 * kPi), 4 / (47 * kPi)},
                                 Series{Wave::Triangle, 8 / (kPi * kPi), 0,
                                        8 / std::pow(3 * kPi, 2), 8 / std::pow(47 * kPi, 2)}}) {
        Samples samples(kRate / 10);
        addOscillator(samples, kRate, {.wave = series.wave, .frequency = kPitch},
                      std::vector<double>(samples.size(), 1));
        EXPECT_NEAR(amplitudeAt(samples, kPitch, kRate), series.first, 0.01);
        EXPECT_NEAR(amplitudeAt(samples, 2 * kPitch, kRate), series.second, 0.01);
        EXPECT_NEAR(amplitudeAt(samples, 3 * kPitch, kRate), series.third, 0.01);
        // A naive oscillator folds the 47th harmonic down to here at its full level.
        EXPECT_LT(amplitudeAt(samples, kRate - 47 * kPitch, kRate), series.fortySeventh / 100);
    }
}

TEST(Synthesis, AnEnvelopePassesThroughItsStages) {
    Samples level(kRate, 1);
    applyEnvelope(level, kRate,
                  {.attack = 0.1, .hold = 0.1, .decay = 0.3, .sustain = 0.25, .release = 0.2}, 0.7);
    for (const auto& [time, wanted] :
         {std::pair(0.05, 0.5), {0.15, 1}, {0.3, 0.25 + 0.75 / 10}, {0.69, 0.25}, {0.91, 0}}) {
        EXPECT_NEAR(level[std::lround(time * kRate)], wanted, 1e-3) << time;
    }
}

TEST(Synthesis, AChirpGlidesEvenlyInPitch) {
    const Samples chirp =
        render(R"({"layers": {"up": {"source": "chirp", "from": 250, "to": 4000, "glide": 1}}})")
            .channels[0];
    int cycles = 0;
    for (int i = 1; i < kRate / 2; ++i) {
        cycles += chirp[i - 1] < 0 && chirp[i] >= 0 ? 1 : 0;
    }
    EXPECT_NEAR(cycles, 250 * (4 - 1) / std::log(16), 1);  // the integral of 250 * 16^t
}

TEST(Synthesis, EchoesAndReverberationDieAwayAsAsked) {
    const Signal clap{kRate, {impulse(kRate)}};
    const Samples echo = echoes(clap, 0.25, 0.5, 20'000).channels[0];
    EXPECT_LT(test::peakOf(between(echo, 0, 0.249)), 1e-9);
    EXPECT_NEAR(test::fourier(between(echo, 0.25, 0.26), 0, kRate), 1, 1e-3);
    EXPECT_NEAR(test::fourier(between(echo, 0.75, 0.76), 0, kRate), 0.25, 1e-3);
    Samples hall = reverberation(clap, 1.5, 22'000).channels[0];
    applyFilter(hall, kRate, {.frequency = 2000});
    EXPECT_NEAR(decibels(rms(between(hall, 0.3, 0.5)) / rms(between(hall, 0.8, 1))), 20, 2);
}

TEST(Synthesis, NotesHaveTheirPitchAndTimeAndLayersTheirSide) {
    const Signal tune = render(R"({"seconds": 2, "channels": 2, "tempo": 120, "layers": {"tune":
        {"source": "tone", "pan": -1, "notes": ["A4 - . C#5+Bb3"]}}})");
    const Samples& left = tune.channels[0];
    const double level = test::peakOf(between(left, 0, 0.1));
    EXPECT_NEAR(amplitudeAt(between(left, 0, 1), 440, kRate) / level, 1, 0.01);
    EXPECT_EQ(test::peakOf(between(left, 1.02, 1.5)), 0);
    EXPECT_NEAR(amplitudeAt(between(left, 1.5, 1.9), 554.365, kRate) / level, 1, 0.01);
    EXPECT_NEAR(amplitudeAt(between(left, 1.5, 1.9), 233.082, kRate) / level, 1, 0.01);
    EXPECT_EQ(test::peakOf(tune.channels[1]), 0);
}

TEST(Synthesis, LoudnessMeetsTheStandardsCalibrationAndSetsAClassesLevel) {
    // ITU-R BS.1770: a full-scale sine of 1 kHz in one channel reads -3.01.
    EXPECT_NEAR(loudness({kRate, {test::sine(1, 1000, kRate, kRate)}}), -3.01, 0.3);
    const Signal beep = render(R"({"class": "interface", "gain": -6, "layers":
        {"beep": {"source": "tone", "frequency": 1000}}})");
    EXPECT_NEAR(decibels(rms(between(beep.channels[0], 0.1, 0.9))), -24 - 6, 0.3);
}

TEST(Synthesis, ALoopOfAnyLengthAndPitchIsOneUnbrokenSine) {
    Random random(4);
    for (int trial = 0; trial < 10; ++trial) {
        const double seconds = (30 + random.below(60)) / 100.0;
        const double written = random.range(60, 900);
        const Signal loop = render(fmt::format(
            R"({{"seconds": {}, "loop": true, "normalise": "peak", "layers": {{"hum": {{"source":
            "tone", "frequency": {}}}}}, "effects": [{{"type": "lowpass", "frequency": 200, "q": 20}}]}})",
            seconds, written));
        const double fitted = std::round(written * seconds) / seconds;
        const double level = test::peakOf(loop.channels[0]);
        EXPECT_NEAR(amplitudeAt(loop.channels[0], fitted, kRate) / level, 1, 0.01);
        EXPECT_LT(test::sharpestCorner(unrollLoop(loop, 9, 9).channels[0]),
                  1.1 * test::cornerOfSine(level, fitted, kRate));
    }
}

TEST(Synthesis, ALoopOfNoiseKeepsItsLevelThroughTheCrossfade) {
    const Samples loop =
        render(R"({"loop": true, "layers": {"air": {"source": "noise"}}})").channels[0];
    EXPECT_NEAR(decibels(rms(between(loop, 0.1, 0.15)) / rms(between(loop, 0.4, 1))), 0, 0.4);
}

TEST(Synthesis, ASeamClicksIfItBreaksTheWaveAndNotIfTheWaveHasSuchEdges) {
    EXPECT_TRUE(faultsOf({kRate, {test::sine(0.5, 100, kRate, kRate)}}, true).empty());
    const Signal broken{kRate, {test::sine(0.5, 100.25, kRate, kRate)}};
    EXPECT_CONTAINS(faultsOf(broken, true).at(0), "clicks at the seam");
    EXPECT_TRUE(faultsOf(broken, false).empty());
    const Signal buzz = render(
        R"({"loop": true, "layers": {"buzz": {"source": "tone", "wave": "saw", "frequency": 30}}})");
    EXPECT_TRUE(faultsOf(buzz, true).empty());
}

class SoundRecipe : public testing::Test {
  protected:
    test::Result bake(const std::string& lines, const std::string& more = "") {
        folder.write("a.toml", "format = 1\n" + lines);
        return test::run(folder, "saltbake build a.toml -o out " + more);
    }

    test::Scratch folder;
};

TEST_F(SoundRecipe, AUsersFaultySoundsAreWarnedOf) {
    const test::Result result = bake(R"([sound]
loud = { normalise = "peak", gain = 3, layers.a = { source = "noise" } }
mute = { gain = -60, layers.a = { source = "noise" } }
lopsided = { seconds = 0.4, normalise = "peak", layers.a = { source = "tone", frequency = 1 } }
cut = { loop = true, layers.a = { source = "modes", frequency = 300, attack = 0, ring = 0.3 } }
fine = { loop = true, layers.a = { source = "noise" } }
)");
    EXPECT_EQ(result.status, 0);
    EXPECT_CONTAINS(result.err, "loud_0.wav clips: its peak is +2.0 dBFS");
    EXPECT_CONTAINS(result.err, "mute_0.wav is silent");
    EXPECT_CONTAINS(result.err, "lopsided_0.wav has a DC offset");
    EXPECT_CONTAINS(result.err, "cut_0.wav clicks at the seam");
    EXPECT_FALSE(test::contains(result.err, "fine_0.wav"));
}

TEST_F(SoundRecipe, MistakesAndExcessesAreRefusedAtTheirLine) {
    for (const auto& [layer, message] :
         {std::pair(R"(source = "nosie")", "noise"),
          {R"(source = "tone", notes = ["C4 H4"])", "'H4' is not a note"},
          {R"(source = "tone", notes = ["%"])", "no bar before"},
          {R"(source = "noise", start = 2)", "the sound ends after 1 seconds"},
          {R"(source = "noise", sweep = [0, 1])", "needs a 'lowpass'"},
          {R"(source = "noise", times = [0], grains = 3)", "only one of"},
          {R"(source = "modes", scatter = 200, ring = 9, grains = 20000)", "limit of work"}}) {
        const test::Result result = bake(fmt::format("[sound.a]\nlayers.a = {{ {} }}\n", layer));
        EXPECT_EQ(result.status, 2) << layer;
        EXPECT_CONTAINS(result.err, "a.toml:3");
        EXPECT_CONTAINS(result.err, message);
    }
}

TEST_F(SoundRecipe, VariantsDifferAndALoopsPointsAreInItsFile) {
    ASSERT_EQ(bake(R"(sound.a = { seconds = 0.5, loop = true, variants = 2, rate = 8000, )"
                   R"(layers.a = { source = "noise" } })")
                  .status,
              0);
    const std::string file = test::readText(folder / "out/sounds/a_0.wav");
    EXPECT_NE(file, test::readText(folder / "out/sounds/a_1.wav"));
    // The words of a RIFF "smpl" chunk: the count of loops, and the first one's ends, inclusive.
    const std::size_t chunk = file.find("smpl");
    ASSERT_NE(chunk, std::string::npos);
    std::array<std::uint32_t, 15> words{};
    file.copy(reinterpret_cast<char*>(words.data()), sizeof words, chunk + 8);
    EXPECT_EQ(words[7], 1U);
    EXPECT_EQ(words[11], 0U);
    EXPECT_EQ(words[12], 3999U);
}

TEST_F(SoundRecipe, TheLibraryIsWholeFaultlessAndWithinItsBudget) {
    const test::Result result =
        bake(R"(bake = ["sound/*"])", "--store '" + test::buildPath("tests/store") + "'");
    ASSERT_EQ(result.status, 0) << result.err;
    EXPECT_FALSE(test::contains(result.err, "warning:")) << result.err;
    const Cache cache(folder / "out");
    std::size_t files = 0;
    std::size_t bytes = 0;
    std::size_t dryBytes = 0;  // which only a level that names them brings
    const std::string dry =
        test::readText(test::sourcePath("baker/library/recipes/library/sounds_dry.toml"));
    std::vector<double> stems;
    for (const AssetEntry& asset : cache.manifest().assets) {
        for (const FileEntry& file : asset.files) {
            const Clip clip = decodeWav(cache.read(file.path), file.path);
            ++files;
            const std::string name = asset.id.substr(asset.id.find('/') + 1);
            (test::contains(dry, "[sound." + name + "]") ? dryBytes : bytes) +=
                clip.samples.size_bytes();
            if (asset.id.starts_with("sound/music_") && clip.loop) {
                stems.push_back(clip.seconds());
            }
        }
    }
    EXPECT_GE(cache.manifest().assets.size(), 60U);
    EXPECT_GE(files, 120U);
    EXPECT_LT(bytes, 28'000'000U);
    EXPECT_LT(dryBytes, 5'000'000U);
    EXPECT_EQ(stems, std::vector<double>(5, 48));
}

}  // namespace
}  // namespace salt::synthesis
