// What a sprite scene has from the shell: sound, menus, settings and reloading.
#include "common/cache/sound/wav.hpp"
#include "common/core/files.hpp"
#include "common/image/png.hpp"
#include "tests/support/measure.hpp"
#include "tests/support/saltplay.hpp"

namespace salt::test {
namespace {

/// The guard paces to the east of the player, and never comes near enough to see her.
constexpr const char* kLawn = R"(format = 1
sprite.guard.generator = "guard"
sprite.runaway.generator = "runaway"
[scene.lawn]
size = [320, 120]
player = { frames = ["runaway"], at = [100, 100], goal = [100, 20] }
guard.one = { frames = ["guard"], route = [[200, 20], [200, 100]], radius = 40 }
path.way = { route = [[60, 45], [140, 45]], width = 40 }
)";

class Lawn : public Saltplay {
  protected:
    /// Bakes it with a sine of its own pitch for each sound, so that a spectrum says which play.
    void bake(const std::string& settings = "") {
        std::string recipe = kLawn;
        for (const char* name :
             {"step_soft", "step_concrete", "guard_step", "guard_lantern", "guard_alert", "night",
              "scene_won", "scene_caught", "ui_move", "alarm"}) {
            pitches_.emplace(name, 200 * std::pow(1.3, pitches_.size()));
            recipe += fmt::format(
                "[sound.{}]\nclass = 'ambience'\nseconds = 0.2\nloop = true\ndistance = 20\n"
                "layers.a = {{ source = 'tone', frequency = {} }}\n",
                name, pitches_[name] = std::round(pitches_[name] / 5) * 5);
        }
        scratch.write("lawn.toml", recipe);
        const Result result = shell("bake lawn.toml -o lawn " + settings);
        ASSERT_EQ(result.status, 0) << result.err;
    }

    Stereo recording(const std::string& command) const {
        const Result result = shell(command + " --audio-out heard.wav");
        EXPECT_EQ(result.status, 0) << result.err;
        return heard();
    }

    Stereo heard() const {
        std::vector<float> samples;
        for (const Clip clip = decodeWav(readFile(scratch / "heard.wav"), "heard.wav");
             const std::int16_t sample : clip.samples) {
            samples.push_back(static_cast<float>(sample) / 32768);
        }
        Stereo stereo;
        stereo.append(samples);
        return stereo;
    }

    /// In the loudest tenth of a second between two times.
    double level(const std::vector<float>& wave, const std::string& name, double from,
                 double to) const {
        constexpr std::size_t kWindow = kSampleRate / 10;
        double most = 0;
        const auto end = std::min(static_cast<std::size_t>(to * kSampleRate), wave.size());
        for (auto at = static_cast<std::size_t>(from * kSampleRate); at + kWindow <= end;
             at += kWindow) {
            most = std::max(
                most, amplitudeAt(Wave(wave).subspan(at, kWindow), pitches_.at(name), kSampleRate));
        }
        return most;
    }

    std::string playing(const Stereo& stereo, double from, double to) const {
        std::string names;
        for (const auto& [name, pitch] : pitches_) {
            if (level(stereo.right, name, from, to) > 0.004) {
                names += (names.empty() ? "" : " ") + name;
            }
        }
        return names;
    }

    double pitchOf(const std::string& name) const { return pitches_.at(name); }

  private:
    std::map<std::string, double> pitches_;
};

TEST_F(Lawn, StepsFollowTheGroundAndTheGuardIsHeardOnHisSide) {
    ASSERT_NO_FATAL_FAILURE(bake());
    const Stereo walk = recording("saltplay lawn --no-render --autoplay");
    EXPECT_EQ(playing(walk, 0, 0.5), "guard_lantern guard_step night step_soft");
    EXPECT_GT(level(walk.left, "step_concrete", 0.7, 1.1), 0.004);
    EXPECT_GT(level(walk.right, "guard_step", 0, 1), 2 * level(walk.left, "guard_step", 0, 1));
}

TEST_F(Lawn, BeingSeenCaughtAndSafeAreEachHeard) {
    ASSERT_NO_FATAL_FAILURE(bake("--set 'scene.lawn.player.at=[200, 30]'"));
    const Stereo caught = recording("saltplay lawn --no-render --seconds 2");
    EXPECT_CONTAINS(playing(caught, 0, 0.3), "guard_alert");
    EXPECT_CONTAINS(playing(caught, 0.4, 0.8), "scene_caught");
    EXPECT_EQ(playing(caught, 1, 2), "guard_lantern night");
    // The alarm rises to twice its pitch over the 24 ticks.
    const auto isHeardAt = [&](int ticks, int raised) {
        const Wave moment =
            Wave(caught.right).subspan((ticks - 1) * kSampleRate / 60, kSampleRate / 100);
        return amplitudeAt(moment, pitchOf("alarm") * (1 + raised / 24.0), kSampleRate) > 0.01;
    };
    EXPECT_TRUE(isHeardAt(21, 20));
    EXPECT_FALSE(isHeardAt(21, 12));

    ASSERT_NO_FATAL_FAILURE(bake("--set 'scene.lawn.player.at=[100, 22]'"));
    EXPECT_EQ(playing(recording("saltplay lawn --no-render --seconds 1"), 0, 1),
              "guard_lantern night scene_won");
}

TEST_F(Lawn, WithNoSoundsItPlaysSilentlyAndOneLineGivesItThoseOfTheGraveyard) {
    scratch.write("lawn.toml", kLawn);
    scratch.write("loud.toml", "format = 1\ninclude = ['lawn.toml', 'scene_sounds']");
    EXPECT_EQ(
        peakOf(recording("bake lawn.toml -o lawn; saltplay lawn --no-render --seconds 2").left), 0);
    const Stereo loud = recording("bake loud.toml -o loud; saltplay loud --no-render --autoplay");
    EXPECT_GT(decibels(rms(loud.left)), -45);
    EXPECT_LT(decibels(peakOf(loud.left)), -3);
}

TEST_F(Lawn, EscapeAndLosingTheFocusPauseAndTheMenusSetKeysAndVolumeThatAreKept) {
    ASSERT_NO_FATAL_FAILURE(bake("--set sound.ui_move.class=interface"));
    const Result result = onDesktop(R"sh(
        stands_still() {
            before=$(state | grep -oP '"ticks": ?\K\d+')
            await "len(open('trace').readlines()) > $(wc -l <trace) + 10"
            await "ticks == $before"
        }
        open_window lawn --audio-out heard.wav
        await "screen == 'play' and ticks > 30"
        xdotool windowfocus $(xdotool search --maxdepth 0 '')
        await "screen == 'pause'"
        stands_still
        xdotool search --name '^Saltworks$' windowfocus --sync sleep 0.3 key Escape
        await "screen == 'play'"

        xdotool key Escape Down
        await "screen == 'pause'"
        stands_still

        # The second setting is the master volume; H is bound in place of Left.
        xdotool key Down Return Down Left Up Up Up Return Down Down Return h
        await "screen == 'keys'"
        xdotool key Escape Escape Up Up Up Return
        wait $game

        start lawn
        xdotool keydown h
        await "position[0] < 95 and half_shadows"
        xdotool keyup h
        quit)sh");
    ASSERT_EQ(result.status, 0) << result.err;
    const Value saved = json(".config/saltworks/settings.json");
    EXPECT_EQ(saved["master_volume"].integer(), 95);
    EXPECT_EQ(saved["keys"]["left"].items()[0].text(), "H");
    EXPECT_EQ(saved["keys"]["jump"].items()[0].text(), "Space");
    EXPECT_GT(level(heard().left, "ui_move", 0, 1000), 0.004);
}

TEST_F(Lawn, ANewBakeIsTakenUpWhereThePlayerStandsUnlessSheCannot) {
    scratch.write("lawn.toml", kLawn);
    const Result result = onDesktop(R"sh(
        bake lawn.toml -o lawn
        start lawn
        xdotool keydown a
        await "position[0] < 60"
        xdotool keyup a key Tab
        await_ticks 5
        bake lawn.toml -o lawn --set 'scene.lawn.player.at=[150, 50]'
        await "reloads == 1 and position[0] < 60 and shadows == 'shadowmap'"
        bake lawn.toml -o lawn --set 'scene.lawn.size=[320, 90]' \
            --set 'scene.lawn.player.at=[150, 50]' --set 'scene.lawn.guard.one.route=[[250, 20]]'
        await "reloads == 2 and position == [150, 50]"
        quit)sh");
    ASSERT_EQ(result.status, 0) << result.err;
}

TEST_F(Lawn, MenusAreLetteredInWholePixelsWithNoGlyphsInTheCache) {
    scratch.write("lawn.toml", kLawn);
    const Result result = shell(R"(bake lawn.toml -o lawn
        saltplay lawn --headless --size 1080x720 --screen pause --shot pause.png --json >pause.json
        saltplay lawn --no-render --screen title --json >title.json)");
    ASSERT_EQ(result.status, 0) << result.err;
    EXPECT_EQ(json("pause.json")["late_compiles"].integer(), 0);
    EXPECT_EQ(json("title.json")["screen"].text(), "play");
    // The P of the heading, in dots of 7 pixels.
    const Image<Rgba8> picture = decodePng(readFile(scratch / "pause.png"), "pause.png");
    constexpr std::array kLetter = {"###.", "#..#", "###.", "#...", "#..."};
    for (int y = 0; y < 35; ++y) {
        for (int x = 0; x < 28; ++x) {
            ASSERT_EQ(picture.at(96 + x, 133 + y)[0] > 200, kLetter.at(y / 7)[x / 7] == '#')
                << x << ' ' << y;
        }
    }
}

}  // namespace
}  // namespace salt::test
