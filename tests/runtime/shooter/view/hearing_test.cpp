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
    void bake(const std::vector<std::string>& names, bool loop = false) {
        std::string recipe = kPond;
        std::string only = "--only level/sky --only level/ground --only level/mission";
        for (const std::string& name : names) {
            only += " --only sound/" + name;
            pitches_.emplace(name, 200.0 * static_cast<double>(pitches_.size() + 2));
            recipe += fmt::format(
                "{} = {{ class = 'ambience', seconds = 0.2, distance = 30, loop = {}, "
                "layers.a = {{ source = 'tone', frequency = {} }} }}\n",
                name, loop, pitches_.at(name));
        }
        scratch.write("pond.toml", recipe);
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

TEST_F(Saltplay, AWholeMissionNeitherClipsNorDropsOutAndIsLouderInCombat) {
    const Result result = shell(
        "bake port -o port --only level/mission --only 'sound/*' && "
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
