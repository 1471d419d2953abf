#include "runtime/engine/audio/mixer.hpp"

#include <gtest/gtest.h>
#include <pthread.h>

#include <atomic>
#include <memory>
#include <numeric>
#include <thread>

#include "tests/support/measure.hpp"

namespace {

int& allocationsAndLocks() {
    thread_local int count = 0;
    return count;
}

}  // namespace

// The linker sends the program's calls through these; see CMakeLists.txt.
void* realNew(std::size_t size) asm("__real__Znwm");
void* realMalloc(std::size_t size) asm("__real_malloc");
int realLock(pthread_mutex_t* mutex) asm("__real_pthread_mutex_lock");
void* countedNew(std::size_t size) asm("__wrap__Znwm");
void* countedMalloc(std::size_t size) asm("__wrap_malloc");
int countedLock(pthread_mutex_t* mutex) asm("__wrap_pthread_mutex_lock");

void* countedNew(std::size_t size) {
    ++allocationsAndLocks();
    return realNew(size);
}

void* countedMalloc(std::size_t size) {
    ++allocationsAndLocks();
    return realMalloc(size);
}

int countedLock(pthread_mutex_t* mutex) {
    ++allocationsAndLocks();
    return realLock(mutex);
}

namespace salt::inline engine::audio {
namespace {

using namespace test;

constexpr int kTenth = kSampleRate / 10;

Clip clipOf(Wave wave, bool loop = false, int rate = kSampleRate) {
    return {.rate = rate, .loop = loop, .samples = toPcm(wave)};
}

/// By default of the class that is played as it is: at its own pitch, and dry.
Sound tone(double frequency, SoundClass soundClass = SoundClass::Ambience, double level = 0.1) {
    return {.soundClass = soundClass,
            .variants = {clipOf(sine(level, frequency, kSampleRate, kSampleRate), true)}};
}

Sound click(int frame, int frames, bool loop = false, int rate = kSampleRate) {
    std::vector<float> wave(frames);
    wave[frame] = 0.1F;
    return {.soundClass = SoundClass::Foley, .variants = {clipOf(wave, loop, rate)}};
}

Sound hiss(int frames, Random& random) {
    std::vector<float> wave(frames);
    std::ranges::generate(wave, [&] { return random.spread(0.3F); });
    return {.soundClass = SoundClass::Robot, .variants = {clipOf(wave, true)}};
}

Stereo listen(Mixer& mixer, int frames, int chunk = kBlockFrames) {
    Stereo heard;
    for (int done = 0; done < frames; done += chunk) {
        std::vector<float> part(2 * static_cast<std::size_t>(std::min(chunk, frames - done)));
        mixer.render(part);
        heard.append(part);
    }
    return heard;
}

/// A tenth of a second of one loop, once it has faded in.
Stereo steady(const Sound& sound, const Cue& cue, const Scene& scene = {}) {
    Mixer mixer;
    mixer.sustain(1, sound, cue);
    mixer.commit(scene);
    listen(mixer, 2 * kTenth);
    return listen(mixer, kTenth);
}

double levelAt(const Stereo& heard, double frequency) {
    return amplitudeAt(heard.left, frequency, kSampleRate);
}

/// More than the mixer has voices for, from all round, in both rooms, under the music.
struct Battle {
    void post() {
        for (std::uint32_t key = 1; key <= 30; ++key) {
            mixer.sustain(key, sound, {.position = random.inBox(vec3(-9), vec3(9)), .pitch = 1.3F});
            mixer.play(sound, {.position = random.inBox(vec3(-9), vec3(9)), .muffle = 0.5F});
        }
        mixer.commit({.indoors = 0.5F, .stemGains = {1, 1, 1, 1, 1}});
    }

    Random random{1};
    Sound sound = hiss(9000, random);
    Sound room = click(700, 2000);
    Mixer mixer{{&room, &room, {&sound, &sound, &sound, &sound, &sound}}};
};

TEST(Convolver, EqualsTheDirectSumAcrossASilence) {
    constexpr int kTaps = 3 * kBlockFrames;
    Random random(3);
    std::vector<StereoBlock> response(kTaps / kBlockFrames);
    for (StereoBlock& part : response) {
        for (Block& side : part) {
            std::ranges::generate(side, [&] { return random.spread(0.1F); });
        }
    }
    Convolver convolver(response);
    std::vector<float> input;
    for (int index = 0; index < 14; ++index) {
        Block block{};
        if (index < 3 || index > 10) {  // long enough apart for it to fall asleep
            std::ranges::generate(block, [&] { return random.spread(1); });
        }
        input.insert(input.end(), block.begin(), block.end());
        StereoBlock output{};
        convolver.process(block, output);
        for (int i = index % 7; i < kBlockFrames; i += 7) {
            const int now = index * kBlockFrames + i;
            const int side = i % 2;
            double sum = 0;
            for (int tap = 0; tap < std::min(kTaps, now + 1); ++tap) {
                sum += input[now - tap] * response[tap / kBlockFrames][side][tap % kBlockFrames];
            }
            ASSERT_NEAR(output[side][i], sum, 1e-4) << now;
        }
    }
}

TEST(Mixer, GivesTheSameOutputAtAnyBlockSize) {
    const auto mixed = [](int chunk) {
        Battle battle;
        battle.post();
        return listen(battle.mixer, 6000, chunk);
    };
    const Stereo usual = mixed(kBlockFrames);
    EXPECT_GT(rms(usual.left), 0.05);
    for (const int chunk : {1, 37, 480, 513, 6000}) {
        const Stereo other = mixed(chunk);
        EXPECT_TRUE(other.left == usual.left && other.right == usual.right) << chunk;
    }
}

TEST(Mixer, ASourceIsLouderOnItsOwnSideAtConstantPower) {
    const Sound sound = tone(200);
    const auto balance = [&](vec3 position, float yaw) {
        const Stereo heard = steady(sound, {.position = position}, {.listener = {.yaw = yaw}});
        EXPECT_NEAR(std::hypot(rms(heard.left), rms(heard.right)), 0.1 / std::sqrt(2), 0.001);
        return decibels(rms(heard.left) / rms(heard.right));
    };
    EXPECT_GT(balance({-3, 0, 0}, 0), 9);
    EXPECT_LT(balance({3, 0, 0}, 0), -9);
    EXPECT_NEAR(balance({0, 0, -3}, 0), 0, 0.01);
    // After a turn to the left, what was ahead is on the right.
    EXPECT_LT(balance({0, 0, -3}, radians(90)), -9);
}

TEST(Mixer, LevelHalvesWithEachDoublingOfDistance) {
    const Sound sound = tone(200);
    const auto at = [&](float metres) {
        return levelAt(steady(sound, {.position = vec3(0, 0, -metres)}), 200);
    };
    EXPECT_NEAR(at(1) / at(sound.distance), 1, 0.01);
    EXPECT_NEAR(at(8) / at(16), 2, 0.02);
}

TEST(Mixer, MufflingTakesTheHighsFarMoreThanTheLows) {
    const auto loss = [](double frequency) {
        const Sound sound = tone(frequency);
        return decibels(levelAt(steady(sound, {}), frequency) /
                        levelAt(steady(sound, {.muffle = 1}), frequency));
    };
    EXPECT_NEAR(loss(100), 7, 1);
    EXPECT_GT(loss(6000), 30);
}

TEST(Mixer, LoopsDoNotClickAtAnyRateOrPitchNorWhenTheyStartAndStop) {
    Random random(5);
    for (const int rate : {12'000, 24'000, 44'100, 48'000}) {
        const float pitch = random.range(0.7F, 1.5F);
        const Sound sound{.soundClass = SoundClass::Ambience,
                          .variants = {clipOf(sine(0.25, 400, rate / 100, rate), true, rate)}};
        Mixer mixer;
        mixer.sustain(1, sound, {.pitch = pitch});
        mixer.commit({});
        std::vector<float> heard = listen(mixer, 3 * kTenth).left;
        const double level = 0.25 / std::sqrt(2);
        EXPECT_NEAR(amplitudeAt(Wave(heard).last(kTenth), 400 * pitch, kSampleRate), level, 0.002);
        mixer.commit({});
        const Stereo ending = listen(mixer, 2 * kTenth);
        heard.insert(heard.end(), ending.left.begin(), ending.left.end());
        EXPECT_LT(sharpestCorner(heard), 1.4 * cornerOfSine(level, 400 * pitch, kSampleRate));
        EXPECT_EQ(mixer.busyVoices(), 0);
    }
}

TEST(Mixer, VariantsTakeTurnsAtSlightlyRandomPitch) {
    Sound sound{.soundClass = SoundClass::Impact};
    for (const double level : {0.04, 0.08, 0.12}) {
        sound.variants.push_back(clipOf(sine(level, 500, 2000, kSampleRate)));
    }
    Mixer mixer;
    std::vector<long> lengths;
    for (int turn = 0; turn < 9; ++turn) {
        mixer.play(sound);
        const Stereo heard = listen(mixer, 5 * kBlockFrames);
        EXPECT_NEAR(peakOf(heard.left) * std::sqrt(2), 0.04 * (turn % 3 + 1), 0.002);
        lengths.push_back(std::ranges::count_if(heard.left, [](float x) { return x * x > 1e-12; }));
    }
    const auto [shortest, longest] = std::ranges::minmax(lengths);
    EXPECT_GT(longest - shortest, 80);
    EXPECT_GT(shortest, 1800);
    EXPECT_LT(longest, 2200);
}

TEST(Mixer, AFullMixerGivesUpItsQuietestVoiceAndNeverToALesserClass) {
    const Sound crowd = tone(100, SoundClass::Robot, 0.002);
    const Sound faint = tone(1000, SoundClass::Robot);
    const Sound lesser = tone(2000, SoundClass::Impact);
    const Sound greater = tone(3000, SoundClass::Interface);
    Mixer mixer;
    for (std::uint32_t key = 1; key <= kVoiceCount; ++key) {
        mixer.sustain(key, key == 20 ? faint : crowd, {.gain = key == 20 ? 0.3F : 1});
    }
    mixer.commit({});
    listen(mixer, 2 * kTenth);
    const Stereo before = listen(mixer, kTenth);
    EXPECT_GT(levelAt(before, 1000), 0.02);

    mixer.play(lesser);
    EXPECT_NEAR(rms(listen(mixer, kTenth).left), rms(before.left), 1e-4);
    mixer.play(greater);
    listen(mixer, kTenth);
    const Stereo after = listen(mixer, kTenth);
    EXPECT_EQ(mixer.busyVoices(), 45);
    EXPECT_GT(levelAt(after, 3000), 0.06);
    EXPECT_LT(levelAt(after, 1000), 1e-4);
    EXPECT_NEAR(levelAt(after, 100), levelAt(before, 100), 1e-4);
}

TEST(Mixer, TheRoomsAreCrossfadedAtConstantPower) {
    const Sound yard = click(1000, 1200);
    const Sound hall = click(3000, 3200);
    const Sound clap{.soundClass = SoundClass::Foley,
                     .variants = {clipOf(sine(0.1, 480, 400, kSampleRate))}};
    const auto echoes = [&](float indoors) {
        Mixer mixer({.outdoorRoom = &yard, .indoorRoom = &hall});
        mixer.commit({.indoors = indoors});
        listen(mixer, kBlockFrames);
        mixer.play(clap);
        const Stereo heard = listen(mixer, 4000);
        return std::pair(rms(Wave(heard.left).subspan(1000, 500)),
                         rms(Wave(heard.left).subspan(3000, 500)));
    };
    const auto outside = echoes(0);
    const auto doorway = echoes(0.5F);
    const auto inside = echoes(1);
    EXPECT_LT(outside.second + inside.first, 1e-6);
    EXPECT_NEAR(doorway.first / outside.first, std::sqrt(0.5), 0.01);
    EXPECT_NEAR(doorway.second / inside.second, std::sqrt(0.5), 0.01);
}

TEST(Mixer, AStemThatJoinsLateIsInStepToTheSampleWhateverItsRate) {
    const Sound first = click(300, kTenth, true);
    const Sound late = click(100, kTenth / 3, true, kSampleRate / 3);
    Mixer mixer({.stems = {&first, nullptr, &late}});
    mixer.commit({.stemGains = {1, 0, 0}});
    listen(mixer, 36 * kTenth);
    EXPECT_NEAR(listen(mixer, kTenth).left[300], 0.1, 1e-3);
    mixer.commit({.stemGains = {1, 0, 1}});
    listen(mixer, kTenth);
    const Stereo both = listen(mixer, kTenth);
    EXPECT_NEAR(both.left[300], 0.2, 1e-3);
    EXPECT_NEAR(both.left[299], both.left[301], 1e-5);
}

TEST(Mixer, APauseHoldsTheWorldAndVolumesFollowTheClass) {
    const Sound world = tone(500);
    const Sound menu = tone(500, SoundClass::Interface);
    const Sound sting = tone(500, SoundClass::Sting);
    const double full = 0.1 / std::sqrt(2);
    EXPECT_LT(levelAt(steady(world, {}, {.paused = true}), 500), 1e-6);
    EXPECT_NEAR(levelAt(steady(menu, {}, {.paused = true}), 500), full, 1e-3);
    const Scene quiet{.volumes = {.master = 0.5F, .effects = 0.8F, .music = 0.2F}};
    EXPECT_NEAR(levelAt(steady(world, {}, quiet), 500), 0.4 * full, 1e-3);
    EXPECT_NEAR(levelAt(steady(sting, {}, quiet), 500), 0.1 * full, 1e-3);
}

TEST(Master, PassesTheQuietCompressesTheLoudAndNeverClips) {
    const auto peaks = [](double level) {
        // Two cycles fill one step of the compressor, so that it sees a steady peak.
        const std::vector<float> wave = sine(level, 3000, kBlockFrames, kSampleRate);
        Master master;
        std::vector<double> found;
        for (int index = 0; index < 30; ++index) {
            StereoBlock block{};
            std::ranges::copy(wave, block[0].begin());
            master.process(block, 1);
            found.push_back(peakOf(block[0]));
        }
        return found;
    };
    EXPECT_NEAR(peaks(0.2).back(), 0.2, 1e-5);
    // 9 dB over the threshold comes out 3 dB over.
    EXPECT_NEAR(peaks(Master::kThreshold * std::sqrt(8)).back(), Master::kThreshold * std::sqrt(2),
                1e-3);
    EXPECT_LE(std::ranges::max(peaks(1000)), Master::kCeiling + 1e-6);
}

TEST(Mixer, RenderingNeitherAllocatesNorLocks) {
    const int atFirst = allocationsAndLocks();
    Battle battle;
    std::vector<float> stereo(3000);
    ASSERT_GT(allocationsAndLocks(), atFirst);
    for (int frame = 0; frame < 10; ++frame) {
        battle.post();
        const int before = allocationsAndLocks();
        battle.mixer.render(stereo);
        ASSERT_EQ(allocationsAndLocks(), before);
    }
}

TEST(Mixer, OneThreadPostsWhileAnotherMixes) {
    Battle battle;
    // Relaxed, so that the test adds no ordering that could hide a race from a sanitiser.
    std::atomic<int> blocks = 0;
    std::jthread game([&] {
        while (blocks.load(std::memory_order_relaxed) < 100) {
            battle.post();
            std::this_thread::yield();
        }
    });
    double loudest = 0;
    while (blocks.load(std::memory_order_relaxed) < 100) {
        loudest = std::max(loudest, peakOf(listen(battle.mixer, kBlockFrames).left));
        blocks.fetch_add(battle.mixer.busyVoices() > 0 ? 1 : 0, std::memory_order_relaxed);
    }
    EXPECT_GT(loudest, 0.01);
    EXPECT_LT(loudest, 1);
}

TEST(Queue, KeepsOrderBetweenThreadsAndDropsWhatDoesNotFit) {
    constexpr int kCount = 20'000;
    const auto queue = std::make_unique<Queue<int, 64>>();
    for (int item = 0; item < 70; ++item) {
        queue->push(item);
    }
    for (int item = 0; item < 64; ++item) {
        ASSERT_EQ(queue->pop(), item);
    }
    EXPECT_FALSE(queue->pop());

    const std::jthread writer([&](const std::stop_token& stop) {
        for (int item = 0; !stop.stop_requested(); item = std::min(item + 1, kCount)) {
            queue->push(item);
        }
    });
    for (int last = -1; last < kCount;) {
        if (const std::optional<int> item = queue->pop()) {
            ASSERT_GT(*item, last);
            last = *item;
        }
    }
}

TEST(Playhead, PlaysAnIntroOnceAndRepeatsOnlyTheLoop) {
    std::vector<std::int16_t> counting(100);
    std::iota(counting.begin(), counting.end(), 0);
    const Clip clip{.loop = true, .samples = counting, .intro = 30, .tail = 20};
    Playhead playhead(clip);
    for (int frame = 0; frame < 3 * kBlockFrames;) {
        StereoBlock block{};
        playhead.read(block);
        for (const float sample : block[0]) {
            ASSERT_EQ(sample * kPcmFullScale, frame < 30 ? frame : 30 + (frame - 30) % 50);
            ++frame;
        }
    }
}

}  // namespace
}  // namespace salt::inline engine::audio
