#include <algorithm>

#include "common/core/files.hpp"
#include "common/image/png.hpp"
#include "common/math/vectors.hpp"
#include "tests/support/likeness.hpp"
#include "tests/support/saltplay.hpp"

namespace salt::test {
namespace {

/// An X window dump of a 24-bit screen: a header of big-endian words, a colour table, and pixels.
Image<Rgba8> readDump(const std::string& path) {
    const std::string bytes = readText(path);
    const auto at = [&](int offset) { return static_cast<std::uint8_t>(bytes.at(offset)); };
    const auto word = [&](int index) { return at(4 * index + 2) << 8 | at(4 * index + 3); };
    constexpr int kBytesAColour = 12;
    const int start = word(0) + word(19) * kBytesAColour;
    const int pixelBytes = word(11) / 8;
    const int rowBytes = word(12);
    Image<Rgba8> image(word(4), word(5));
    for (int y = 0; y < image.height; ++y) {
        for (int x = 0; x < image.width; ++x) {
            const int blue = start + y * rowBytes + x * pixelBytes;
            image.at(x, y) = {at(blue + 2), at(blue + 1), at(blue), 255};
        }
    }
    return image;
}

class Desktop : public Saltplay {
  protected:
    /// Scripts also have $graveyard, and $settings, the path of that file.
    void play(const std::string& script) const {
        const Result result = onDesktop(fmt::format(
            "mock_display='{}' graveyard='{}' settings=.config/saltworks/settings.json\n"
            "mkdir -p .config/saltworks\nsource '{}'\n{}",
            buildPath("tests/libmock_display.so"), bakedCache("graveyard"),
            sourcePath("tests/runtime/platform/window_manager.sh"), script));
        ASSERT_EQ(result.status, 0) << result.err;
    }

    /// The window showed what a headless run draws at its size, but for the exposure. Puddles
    /// take a few frames to settle, as they mirror the frame before.
    void expectWhole(const std::string& dump, ivec2 size, const std::string& arguments) const {
        const Image<Rgba8> shown = readDump(scratch / (dump + ".xwd"));
        ASSERT_EQ(ivec2(shown.width, shown.height), size) << dump;
        const std::string shot = fmt::format("{}x{}.png", size.x, size.y);
        const Result result = shell(fmt::format(
            "[ -e {0} ] || saltplay {1} --headless --frames 6 --size {2}x{3} --shot {0}", shot,
            arguments, size.x, size.y));
        ASSERT_EQ(result.status, 0) << result.err;
        const Difference difference =
            perceivedDifference(shown, decodePng(readFile(scratch / shot), shot));
        EXPECT_LT(difference.overall, 1) << dump;
        EXPECT_LT(difference.worstPatch, 4) << dump;
    }

    void expectResizingAndFullScreen(const std::string& arguments) const {
        ASSERT_NO_FATAL_FAILURE(play("launch " + arguments + R"sh( --size 320x180
            grab 320x180 first
            xdotool windowsize $window 640 360
            grab 640x360 larger
            xdotool key F11
            grab 800x600 full
            xdotool key alt+Return
            grab 640x360 back
            xdotool windowsize $window 3 2
            grab 3x2 tiny
            xdotool windowsize $window 320 180
            grab 320x180 smaller
            xdotool key alt+Return
            grab 800x600 full_again
            close
            not grep finish display.log)sh"));
        for (const auto& [dump, size] : {std::pair("first", ivec2(320, 180)),
                                         {"larger", {640, 360}},
                                         {"full", {800, 600}},
                                         {"back", {640, 360}},
                                         {"smaller", {320, 180}},
                                         {"full_again", {800, 600}}}) {
            expectWhole(dump, size, arguments);
        }
    }
};

TEST_F(Desktop, ALevelFillsItsWindowAtAnySizeAndStartsInFullScreenIfLeftSo) {
    // Paused, so that the picture does not depend on when it is taken.
    const std::string arguments =
        "$yard --camera lane --screen pause --preset low --render-scale 0.3 --fps 20";
    expectResizingAndFullScreen(arguments);
    EXPECT_TRUE(json(".config/saltworks/settings.json")["fullscreen"].flag());
    ASSERT_NO_FATAL_FAILURE(play("launch " + arguments + R"sh( --size 320x180
        grab 800x600 kept
        xdotool key F11
        grab 320x180 left
        close)sh"));
    expectWhole("kept", {800, 600}, arguments);
    expectWhole("left", {320, 180}, arguments);
    EXPECT_FALSE(json(".config/saltworks/settings.json")["fullscreen"].flag());
}

TEST_F(Desktop, ASpriteSceneFillsItsWindowAtAnySize) {
    scratch.write("still.toml", R"(format = 1
sprite.fir.generator = "fir"
[scene.still]
size = [640, 400]
ambient = "#ffffff"
mist = 0
camera.middle = [320, 200]
place.woods = { sprite = "fir", at = [0, 0], area = [640, 400], count = 80 }
)");
    ASSERT_EQ(shell("bake still.toml -o still").status, 0);
    expectResizingAndFullScreen("still --camera middle --preset low --fps 20");
    EXPECT_TRUE(json(".config/saltworks/settings.json")["fullscreen"].flag());
}

TEST_F(Desktop, AWindowTooLargeToDrawDoesNotEndTheGame) {
    ASSERT_NO_FATAL_FAILURE(play(R"sh(
        for cache in $yard $graveyard; do
            launch $cache --size 160x90 --preset low --fps 20 --screen play
            xdotool windowsize $window 17000 24
            eventually has_size 17000x24
            await_ticks 10
            xdotool key Escape
            await "screen == 'pause'"
            close
        done)sh"));
}

TEST_F(Desktop, AReloadThatFailsHalfWayLeavesThePictureAsItWas) {
    play(R"sh(
        cp -r $yard live
        chmod -R u+w live
        launch live --size 160x90 --preset low --fps 20 --camera lane --screen pause 2>errors
        eventually idles
        grab 160x90 before
        # The checksums hold, but the effects, which are made after the renderer, find no texture.
        python3 -c "if True:
            import json, shutil
            manifest = json.load(open('live/manifest.json'))
            files = {file['path']: file for one in manifest['assets'] for file in one['files']}
            path = 'atlases/holes/albedo.ktx2'
            files[path].update(files['level/mission.json'], path=path)
            shutil.copy('live/level/mission.json', 'live/' + path)
            json.dump(manifest, open('live/manifest.json', 'w'))"
        eventually grep -q 'keeping the old cache.*holes/albedo.*KTX' errors
        xdotool key Down Up
        await_frames 2
        eventually idles
        grab 160x90 after
        cmp before.xwd after.xwd
        close)sh");
}

TEST_F(Desktop, WhileTheLevelLoadsTheTitleIsShownAndWorksAndPlayWaitsForIt) {
    ASSERT_NO_FATAL_FAILURE(play(R"sh(
        snap() { xwd -silent -nobdrs -id "$window" -out "$1.xwd"; }
        touch held
        begin $yard --size 320x180 --preset low --fps 20
        shown=$(swaps)
        later() { [ $(swaps) -gt $((shown + 1)) ]; }
        eventually later
        snap title
        xdotool key Down Return Down Down Right Escape
        eventually grep -qs '"field_of_view": 76' $settings
        xdotool key Up Return
        shown=$(swaps)
        eventually later
        xdotool click 1
        shown=$(swaps)
        eventually later
        [ ! -s trace ]
        rm held
        await "screen == 'play' and ticks > 5"
        close)sh"));
    const Value report = json("report.json");
    EXPECT_EQ(report["shots"].integer(), 0);
    EXPECT_EQ(report["late_compiles"].integer(), 0);
    EXPECT_GT(report["first_picture_ms"].number(), 0);
    EXPECT_LT(report["first_picture_ms"].number(), report["first_frame_ms"].number() - 500);
    ASSERT_EQ(shell("saltplay $yard --headless --size 320x180 --preset low --screen title --shot "
                    "live.png")
                  .status,
              0);
    const Image<Rgba8> live = decodePng(readFile(scratch / "live.png"), "live.png");
    EXPECT_LT(perceivedDifference(readDump(scratch / "title.xwd"), live).overall, 7);
}

TEST_F(Desktop, EitherGameCanBeLeftWhileItLoadsAndADamagedFileIsStillTold) {
    play(R"sh(
        gone() { ! xdotool search --onlyvisible --name '^Saltworks$'; }
        for cache in $yard $graveyard; do
            touch held
            begin $cache --size 160x90 --preset low
            [ $cache = $yard ] || xdotool key Escape
            xdotool key Up Return
            eventually gone
            rm held
            wait $game
        done
        # With no report to give, it does not wait for the level.
        touch held
        report= begin $yard --size 160x90 --preset low
        xdotool key Up Return
        eventually not kill -0 $game
        wait $game
        rm held
        for file in level/level.glb textures/wood/normal.ktx2; do
            rm -rf damaged
            cp -r $yard damaged
            chmod -R u+w damaged
            printf XX | dd of=damaged/$file bs=1 seek=2999 conv=notrunc
            saltplay damaged --size 160x90 2>errors || [ $? = 2 ]
            grep -q "$file: is damaged" errors
            grep -q 'To bake this cache' errors
        done)sh");
}

TEST_F(Desktop, ASavedShaderOrSoundIsReplacedInPlaceAndAnythingElseByMakingTheGameAnew) {
    scratch.write("dock.toml", std::string(kDock) + R"(
[level.camera.down]
at = [0, 3, 0]
look_at = [0, 0, -2]
[texture.asphalt]
shader = "floor.glsl"
size = 64
[sound.step_concrete]
seconds = 0.2
)");
    ASSERT_NO_FATAL_FAILURE(play("store='" + buildPath("tests/store") + R"sh('
        paint() {
            echo "void mainImage(out vec4 c, vec2 p) { c = vec4($1, 1); }" >next
            mv next floor.glsl
        }
        paint '0.8, 0.1, 0.1'
        saltbake build dock.toml -o dock --quality low --store "$store" --watch &>baked &
        eventually grep -q watching baked
        launch dock --camera down --preset low --fps 20 --size 320x180
        paint '0.1, 0.1, 0.8'
        await "reloads == 1 and full_reloads == 0"
        sed -i 's/seconds = 0.2/seconds = 0.3/' dock.toml
        await "reloads == 2 and full_reloads == 0"
        grab 320x180 blue
        sed -i 's/size = 64/size = 128/' dock.toml
        await "reloads == 3 and full_reloads == 1"
        close)sh"));
    const Rgba8 floor = readDump(scratch / "blue.xwd").at(300, 150);
    EXPECT_GT(floor[2], 2 * floor[0]);
    EXPECT_EQ(json("report.json")["late_compiles"].integer(), 0);
}

TEST_F(Desktop, TheGraveyardIsPlayedAndPausedWithAGamepad) {
    play(R"sh(
        pad() { echo "$@" >next; mv next gamepad; await_frames 4; }
        press() { pad $((1 << $1)) 0 0; pad 0 0 0; }
        a=0 y=3 start=6 down=12
        echo 0 0 0 >gamepad
        launch $graveyard --size 160x90 --preset low
        pad 0 5000 -32000  # nearly straight up
        await "position[1] < 365"
        pad 0 0 0
        await "position[0] == 120"
        pad $((1 << down)) 0 0
        await "position[1] > 380"
        press $y
        await "shadows == 'shadowmap'"
        press $start
        await "screen == 'pause'"
        press $down
        press $a
        await "screen == 'play' and position == [120, 378]"
        rm gamepad
        await "screen == 'pause'"
        close)sh");
}

TEST_F(Desktop, AltEnterSwitchesOnceHoweverLongItIsHeldAndChoosesNothing) {
    play(R"sh(
        launch $yard --size 160x90 --render-scale 0.1 --fps 20
        xdotool keydown alt keydown Return sleep 1.2 keyup alt sleep 0.3 keyup Return
        grab 800x600 full
        await "screen == 'title'"
        xdotool key Return
        await "screen == 'play'"
        close)sh");
}

TEST_F(Desktop, F11KeepsTheActionThatItIsBoundTo) {
    play(R"sh(
        echo '{"format": 1, "keys": {"fire": ["F11", ""]}}' >$settings
        launch $yard --size 160x90 --render-scale 0.1 --fps 20 --screen play
        xdotool key F11
        await "shots == 1"
        has_size 160x90
        xdotool key Escape F11
        eventually has_size 800x600
        close)sh");
}

TEST_F(Desktop, MinimisedNeitherGameDrawsThoughItsBotPlaysOn) {
    play(R"sh(
        for cache in $yard $graveyard; do
            launch $cache --size 160x90 --preset low --fps 20 --autoplay
            draws
            xdotool windowminimize --sync $window
            eventually idles
            before=$(swaps)
            await_ticks 30
            [ $(swaps) = $before ]
            xdotool windowactivate --sync $window
            eventually draws
            close
        done)sh");
}

TEST_F(Desktop, APauseIsDrawnOnlyWhenSomethingHappens) {
    play(R"sh(
        launch $yard --size 320x180 --render-scale 0.3 --fps 20 --screen play
        xdotool key Escape
        eventually idles
        grab 320x180 paused
        xdotool key Down
        await_frames 2
        eventually idles
        grab 320x180 moved
        not cmp -s paused.xwd moved.xwd
        xdotool key Up windowminimize --sync $window windowactivate --sync $window
        await_frames 2
        eventually idles
        grab 320x180 restored
        cmp paused.xwd restored.xwd
        xdotool key Escape
        eventually draws
        close)sh");
}

// A frame may take a quarter of a second in these, which no machine needs for so few pixels.
TEST_F(Desktop, ASlowSwapLowersNoQualityAndIsNoPartOfTheFrameTime) {
    ASSERT_NO_FATAL_FAILURE(play(R"sh(
        SWAP_MS=400 launch $yard --size 32x18 --fps 4 --camera lane
        await "render_scale != 0.7"
        close)sh"));
    const Value report = json("report.json");
    EXPECT_GT(report["render_scale"].number(), 0.72);
    EXPECT_GT(report["frame_ms_median"].number(), 0);
    EXPECT_LT(report["frame_ms_median"].number(), 400);
    EXPECT_GT(report["first_frame_ms"].number(), report["frame_ms_median"].number());
}

TEST_F(Desktop, SlowWorkLowersQualityUnlessItIsPausedOrTheDisplayIsAsSlow) {
    ASSERT_NO_FATAL_FAILURE(play(R"sh(
        export WORK_MS=100
        launch $yard --size 32x18 --screen pause
        for _ in {1..12}; do
            xdotool key Down Up
            await_frames 1
        done
        state >paused.json
        xdotool key Escape
        await "render_scale != 0.7"
        close
        mv report.json slow.json

        REFRESH_HZ=3 launch $yard --size 32x18 --camera lane
        await "render_scale != 0.7"
        close)sh"));
    EXPECT_NEAR(json("paused.json")["render_scale"].number(), 0.7, 1e-3);
    EXPECT_NEAR(json("slow.json")["render_scale"].number(), 0.6, 1e-3);
    EXPECT_GT(json("slow.json")["frame_ms_median"].number(), 100);
    EXPECT_GT(json("report.json")["render_scale"].number(), 0.72);
}

}  // namespace
}  // namespace salt::test
