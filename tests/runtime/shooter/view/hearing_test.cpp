#include <map>
#include <optional>
#include <utility>

#include "common/cache/cache.hpp"
#include "common/cache/level/sky.hpp"
#include "common/cache/sound/wav.hpp"
#include "runtime/shooter/sim/bot.hpp"
#include "runtime/shooter/sim/combat.hpp"
#include "runtime/shooter/view/sound/audio.hpp"
#include "tests/support/measure.hpp"
#include "tests/support/saltplay.hpp"

namespace salt::test {
namespace {

using namespace shooter::sim;

constexpr int kFramesInTick = kSampleRate / kTicksPerSecond;

constexpr const char* kPond = R"(format = 1
seed = 1
[level]
extent = { min = [-15, -1, -15], max = [15, 8, 15] }
slab = { material = "asphalt", min = [-20, -20], max = [20, 20] }
spawn = { at = [0, 0, 0] }
sounds = []
marker.mast = { kind = "relay", at = [0, 0, -5] }
sky = { size = 64, lightning_interval = 2 }
ground = { flooded = 0, puddle.pond = { at = [8, 8], size = [4, 4] } }
[sound]
)";

/// A small level whose only sounds are the named ones, each a sine of its own pitch, so that a
/// spectrum says which are playing.
class Hearing : public Saltplay {
  protected:
    void bake(const std::vector<std::string>& names, bool loop = false,
              const std::string& tables = "") {
        std::string recipe = kPond;
        std::string only =
            "--only level/sky --only level/ground --only level/mission --only level/ambience";
        for (const std::string& name : names) {
            only += " --only sound/" + name;
            pitches_.emplace(name, 200.0 * static_cast<double>(pitches_.size() + 2));
            recipe += fmt::format(
                "{} = {{ class = 'ambience', seconds = 0.2, distance = 30, loop = {}, "
                "layers.a = {{ source = 'tone', frequency = {} }} }}\n",
                name, loop, pitches_.at(name));
        }
        scratch.write("pond.toml", recipe + tables);
        const Result result = shell("bake pond.toml -o pond " + only);
        ASSERT_EQ(result.status, 0) << result.err;
        cache.emplace(scratch / "pond");
        world.emplace(loadWorld(*cache));
        state = startGame(*world);
        audio_.emplace(stage_.emplace(*cache, shooter::view::sound::kFixtures), *cache, *world);
    }

    Stereo listen(double seconds, Events events = {}) {
        Stereo heard;
        std::vector<float> block(std::size_t{2} * kFramesInTick);
        for (int tick = 0; tick < std::lround(seconds * kTicksPerSecond); ++tick) {
            audio_->update(state, std::exchange(events, {}), {state.player.eye()},
                           1.0 * ticks_++ / kTicksPerSecond);
            stage_->endFrame();
            stage_->render(block);
            heard.append(block);
        }
        return heard;
    }

    /// The names of what is heard, in alphabetical order.
    std::string playing(const Events& events = {}) {
        const Stereo heard = listen(0.3, events);
        std::string names;
        for (const auto& [name, pitch] : pitches_) {
            if (amplitudeAt(heard.left, pitch, kSampleRate) > 0.002) {
                names += (names.empty() ? "" : " ") + name;
            }
        }
        return names;
    }

    /// Of one of the sounds, in each ear, once the listener has stood there for a while.
    vec2 levelAt(vec3 feet, const std::string& name) {
        state.player.position = feet;
        listen(0.9);
        const Stereo heard = listen(0.1);
        return vec2(amplitudeAt(heard.left, pitches_.at(name), kSampleRate),
                    amplitudeAt(heard.right, pitches_.at(name), kSampleRate));
    }

    std::optional<Cache> cache;
    std::optional<World> world;
    State state;

  private:
    std::map<std::string, double> pitches_;
    std::optional<audio::Stage> stage_;
    std::optional<shooter::view::sound::Audio> audio_;
    int ticks_ = 0;
};

TEST_F(Hearing, StepsFollowTheSurfaceAndThePuddles) {
    ASSERT_NO_FATAL_FAILURE(bake({"step_concrete", "step_metal", "step_water"}));
    const auto step = [&](vec3 feet, SurfaceType surface) {
        return playing({{EventType::Footstep, feet, surface}});
    };
    EXPECT_EQ(step({0, 0, 0}, SurfaceType::Concrete), "step_concrete");
    EXPECT_EQ(step({8, 0, 8}, SurfaceType::Concrete), "step_water");
    EXPECT_EQ(step({8, 2, 8}, SurfaceType::Metal), "step_metal");  // on a walkway over the puddle
}

TEST_F(Hearing, AShotsTailFollowsTheRoofAndEachMachineHasItsOwnVoice) {
    ASSERT_NO_FATAL_FAILURE(bake(
        {"rifle_shot", "rifle_tail_indoors", "rifle_tail_outdoors", "gull_fire", "hound_fire"}));
    EXPECT_EQ(playing({{EventType::Shot}}), "rifle_shot rifle_tail_outdoors");
    world->level.indoors.push_back({{{-9, 0, -9}, {9, 6, 9}}});
    EXPECT_EQ(playing({{EventType::Shot}}), "rifle_shot rifle_tail_indoors");
    EXPECT_EQ(playing({{.type = EventType::EnemyShot, .species = Species::Gull}}), "gull_fire");
    EXPECT_EQ(playing({{.type = EventType::EnemyShot, .species = Species::Hound}}), "hound_fire");
}

TEST_F(Hearing, AWallMufflesMoreThanAPost) {
    ASSERT_NO_FATAL_FAILURE(bake({"explosion"}));
    const auto behind = [&](float width) {
        world->collision = Collision({{{{-width / 2, 0, -9}, {width / 2, 8, -8}}}});
        return decibels(rms(listen(0.3, {{EventType::Explosion, {0, 1, -12}}}).left));
    };
    const double post = behind(0.3F);
    EXPECT_LT(behind(10), post - 3);
}

TEST_F(Hearing, LoopsLastAsLongAsWhatMakesThem) {
    ASSERT_NO_FATAL_FAILURE(bake({"relay_hum", "gull_rotor"}, true));
    EXPECT_EQ(playing(), "relay_hum");
    state.progress.relaysCut.set(0);
    Enemy& gull = *spawnEnemy(state, Species::Gull, {-6, 0, 0}, 0);
    listen(0.3);
    const Stereo rotor = listen(0.2);
    EXPECT_GT(rms(rotor.left), 2 * rms(rotor.right));
    gull.health = 0;
    listen(0.3);
    EXPECT_LT(peakOf(listen(0.1).left), 1e-6);
}

TEST_F(Hearing, StemsJoinAsTheThreatGrowsAndLeaveAfterIt) {
    ASSERT_NO_FATAL_FAILURE(
        bake({"music_pad", "music_bass", "music_pulse", "music_drums", "music_lead"}, true));
    const auto under = [&](float threat) {
        state.progress.threat = threat;
        listen(5);
        return playing();
    };
    EXPECT_EQ(under(0), "music_pad");
    EXPECT_EQ(under(0.25F), "music_bass music_pad music_pulse");
    EXPECT_EQ(under(1), "music_bass music_drums music_lead music_pad music_pulse");
    EXPECT_EQ(under(0), "music_pad");
}

TEST_F(Hearing, ThunderFollowsItsLightningAtTheSpeedOfSound) {
    ASSERT_NO_FATAL_FAILURE(bake({"thunder", "thunder_near"}));
    const Sky sky = readSky(cache->readJson(kSkyPath));
    const Stereo heard = listen(10.5);
    for (const float time : {2.0F, 4.0F, 6.0F}) {
        const Strike strike = latestStrike(sky, time);
        const long arrival = std::lround((strike.time + strike.distance / 343) * kSampleRate);
        const Wave wave = heard.left;
        EXPECT_LT(peakOf(wave.subspan(arrival - 1000, 900)), 1e-6);
        EXPECT_GT(peakOf(wave.subspan(arrival, 1000)), 0.002);
    }
}

TEST_F(Hearing, APlacedSoundPansAndFadesWithDistance) {
    ASSERT_NO_FATAL_FAILURE(bake({"pump", "belt"}, true, R"([level.sound]
        pump = { sound = "pump", at = [0, 1.66, 0], range = 16 }
        belt = { sound = "belt", at = [100, 0, 0], size = [1, 3, 40], yaw = 90, range = 16 })"));
    const vec2 near = levelAt({-2, 0, 0}, "pump");
    EXPECT_GT(near.y, 3 * near.x);
    EXPECT_NEAR(levelAt({2, 0, 0}, "pump").x, near.y, 0.01 * near.y);
    EXPECT_NEAR(levelAt({-8, 0, 0}, "pump").y, near.y / 4, 0.01 * near.y);
    EXPECT_LT(levelAt({-16.5F, 0, 0}, "pump").y, 1e-6);
    // Anywhere beside the belt, which lies along X, it is straight ahead and 2 m off.
    for (const float x : {82.0F, 117.0F}) {
        const vec2 belt = levelAt({x, 0, 2.5F}, "belt");
        EXPECT_NEAR(belt.x, belt.y, 0.01 * belt.x);
        EXPECT_NEAR(glm::length(belt), glm::length(near), 0.03 * near.y);
    }
}

TEST_F(Hearing, TheSmallestZoneIsHeardAndGivesWayWithoutAClick) {
    ASSERT_NO_FATAL_FAILURE(bake({"field", "hall", "niche"}, true, R"([level.barrier]
        wall = { min = [0.1, 0, 5.05], max = [12, 5, 5.3] }
        [level.zone]
        field.sounds = ["field"]
        hall = { min = [2, 0, -5], max = [12, 5, 5], sounds = ["hall"] }
        niche = { at = [11, 0, -4], size = [2, 3, 2], sounds = ["niche", "hall"], fade = 1 })"));
    const auto heardAt = [&](vec3 feet) {
        state.player.position = feet;
        listen(0.9);
        return playing();
    };
    EXPECT_EQ(heardAt({-8, 0, 0}), "field");
    EXPECT_EQ(heardAt({0, 0, 0}), "field hall");
    EXPECT_EQ(heardAt({4, 0, 4.9F}), "hall");
    EXPECT_EQ(heardAt({4, 0, 5.7F}), "field");  // behind the wall
    EXPECT_EQ(heardAt({11, 0, -4}), "hall niche");
    const float full = levelAt({4, 0, 0}, "hall").x;
    EXPECT_NEAR(levelAt({9.5F, 0, -4}, "hall").x, full, 0.01 * full);  // half in each of its zones

    state.player.position = {-8, 0, 0};  // at a stroke
    const Stereo change = listen(1);
    EXPECT_LT(sharpestCorner(change.left), cornerOfSine(full, 400, kSampleRate) +
                                               cornerOfSine(full, 600, kSampleRate) +
                                               cornerOfSine(full, 800, kSampleRate));
    const Wave wave = change.left;
    EXPECT_LT(amplitudeAt(wave.first(4800), 400, kSampleRate), 0.4 * full);
    EXPECT_NEAR(amplitudeAt(wave.last(4800), 400, kSampleRate), full, 0.03 * full);
}

TEST_F(Hearing, WhatWasNotMadeToLoopDoesSoWithoutAClickOrPlaysNowAndThen) {
    ASSERT_NO_FATAL_FAILURE(bake({"bell"}, false, R"(
        drone = { seconds = 0.2137, class = "ambience", layers.a = { source = "tone", frequency = 130, seconds = 1 } }
        [level.sound]
        drone = { sound = "drone", at = [0, 1.66, -1], range = 10 }
        bell = { sound = "bell", at = [50, 1, 0], every = [1, 1], range = 10 })"));
    listen(0.3);
    const Stereo drone = listen(1);
    const Wave wave = drone.left;
    for (std::size_t at = 0; at < wave.size(); at += 960) {
        EXPECT_GT(peakOf(wave.subspan(at, 960)), 0.25 * peakOf(wave)) << at;
    }
    EXPECT_LT(sharpestCorner(wave), 0.01 * peakOf(wave));

    state.player.position = {50, 0, 1};
    listen(0.5);
    int strokes = 0;
    bool rings = true;
    for (int tenth = 0; tenth < 41; ++tenth) {
        const bool rang = std::exchange(rings, peakOf(listen(0.1).left) > 0.002);
        strokes += rings && !rang ? 1 : 0;
    }
    EXPECT_EQ(strokes, 4);
}

TEST_F(Saltplay, ADryLevelBakesNothingOfThePortAndAWetOneStillHearsItsRain) {
    scratch.write("dry.toml", R"(format = 1
        material.plain = {}
        [level]
        extent = { min = [-4, -1, -4], max = [4, 4, 4] }
        slab.material = "plain"
        sky = { size = 64, rain = 0 }
        zone.all.sounds = ["insects"])");
    const Result result = shell(R"sh(
        parts=(dry.toml --only level/ambience --only level/mission --only level/ground)
        bake "${parts[@]}" -o dry; ls dry/sounds >dry.txt
        bake "${parts[@]}" -o wet --set level.sky.rain=0.5 --set level.sea.level=-2; ls wet/sounds)sh");
    ASSERT_EQ(result.status, 0) << result.err;
    const std::string dry = readText(scratch / "dry.txt");
    EXPECT_CONTAINS(dry, "insects_0");
    for (const char* name : {"creak", "seagull", "foghorn", "sea_", "rain", "wind", "water"}) {
        EXPECT_FALSE(contains(dry, name)) << name;
    }
    EXPECT_CONTAINS(result.out, "rain_0");
    EXPECT_CONTAINS(result.out, "sea_0");
    EXPECT_FALSE(contains(result.out, "rain_roof") || contains(result.out, "seagull"));
}

TEST_F(Saltplay, AWholeMissionNeitherClipsNorDropsOutAndIsLouderInCombat) {
    const Result result = shell(
        "bake port -o port --only level/mission --only level/ambience --only 'sound/*' && "
        "saltplay port --no-render --autoplay --json --audio-out a.wav >report.json");
    ASSERT_EQ(result.status, 0) << result.err;
    const Clip clip = decodeWav(toBlob(readText(scratch / "a.wav")), "a.wav");

    // The same game again, to know what was going on at each moment of the recording.
    const World world = loadWorld(Cache(scratch / "port"));
    State state = startGame(world);
    std::vector<float> calm;
    std::vector<float> combat;
    const std::int16_t* sample = clip.samples.data();
    for (Bot bot(world); !bot.hasEnded(state);) {
        Events events;
        step(world, bot.nextInput(state), state, events);
        ASSERT_LE(std::int64_t{state.tick} * kFramesInTick, clip.frames());
        double energy = 0;
        int highest = 0;
        for (const std::int16_t* end = sample + 2L * kFramesInTick; sample != end; ++sample) {
            energy += *sample * *sample;
            highest = *sample * *sample > highest * highest ? *sample : highest;
        }
        const auto level = static_cast<float>(std::sqrt(energy / 2 / kFramesInTick) / 32'768);
        ASSERT_LT(std::abs(highest), 32'700) << state.tick;
        ASSERT_TRUE(state.tick < 10 || decibels(level) > -50) << state.tick;
        if (state.progress.threat == 0) {
            calm.push_back(level);
        } else if (state.progress.threat > 0.5F) {
            combat.push_back(level);
        }
    }
    ASSERT_EQ(json("report.json")["ticks"].integer(), static_cast<int>(state.tick));
    EXPECT_EQ(state.progress.outcome, Outcome::Won);
    EXPECT_GT(decibels(rms(combat)), decibels(rms(calm)) + 5);
    RecordProperty("calm_dbfs", fmt::format("{:.1f}", decibels(rms(calm))));
    RecordProperty("combat_dbfs", fmt::format("{:.1f}", decibels(rms(combat))));
}

}  // namespace
}  // namespace salt::test
