#include <algorithm>
#include <set>

#include "common/cache/cache.hpp"
#include "common/cache/sound/wav.hpp"
#include "common/core/files.hpp"
#include "common/core/text.hpp"
#include "common/image/png.hpp"
#include "common/math/vectors.hpp"
#include "runtime/app/settings_file.hpp"
#include "tests/released/released.hpp"

namespace salt::test {
namespace {

// As the released saltplay printed them.
constexpr const char* kDockEnd = "2aca6c302c262688";
constexpr const char* kNightEnd = "95851ec2ee47666f";

std::size_t coloursIn(const std::string& file) {
    const Image<Rgba8> picture = decodePng(readFile(file), file);
    return std::set(picture.pixels.begin(), picture.pixels.end()).size();
}

TEST_F(Released, RecipeBakesEveryAssetThatItDidAndPlaysTheSame) {
    succeed("bake dock -o new; saltbake verify new; bake night -o new_night");
    const Cache released(scratch / "dock");
    const Cache baked(scratch / "new");
    for (const AssetEntry& asset : released.manifest().assets) {
        EXPECT_NE(baked.manifest().find(asset.id), nullptr) << asset.id;
    }
    EXPECT_EQ(play(R"(new --no-render --replay "$old/dock.replay")")["state_hash"].text(),
              kDockEnd);
    EXPECT_EQ(play(R"(new_night --no-render --replay "$old/night.replay")")["state_hash"].text(),
              kNightEnd);
}

TEST_F(Released, CachesAreVerifiedComparedExportedAndBakedOver) {
    succeed(R"(saltbake verify dock; saltbake verify night
        cp -r dock copy; saltbake diff dock copy
        saltbake export dock level -o level.glb; saltbake summary level.glb | grep triangles
        saltbake export dock mesh/hound -o hound.glb
        saltbake export dock texture/tiles -o tiles.png
        saltbake export dock sound/land -o land.wav
        saltbake sheet night -o night.png --cell 64
        bake dock -o copy --only texture/tiles --set texture.tiles.grout_width=0.02)");
    EXPECT_GT(coloursIn(scratch / "tiles.png"), 20U);
    EXPECT_GT(coloursIn(scratch / "night.png"), 20U);
    EXPECT_EQ(decodeWav(readFile(scratch / "land.wav"), "land.wav").frames(), 14'400);
    const Result changed = shell("saltbake diff dock copy --html changes.html");
    EXPECT_EQ(changed.status, 1) << changed.err;
    EXPECT_CONTAINS(changed.out, "grout_width 0.01 -> 0.02");
}

TEST_F(Released, LevelsReplayEndsInItsStateDrawnAndHeard) {
    const Value report = play(R"(dock --replay "$old/dock.replay" --headless --preset low )"
                              "--size 160x90 --fps 10 --draw-from 99 --shot end.png "
                              "--audio-out mix.wav");
    EXPECT_EQ(report["state_hash"].text(), kDockEnd);
    EXPECT_EQ(report["outcome"].text(), "won");
    EXPECT_EQ(report["kills"].integer(), 4);
    EXPECT_GT(report["triangles"].integer(), 1000);
    EXPECT_GT(coloursIn(scratch / "end.png"), 500U);
    const Clip mix = decodeWav(readFile(scratch / "mix.wav"), "mix.wav");
    EXPECT_GT(*std::ranges::max_element(mix.samples), 3000);
}

TEST_F(Released, ScenesReplayEndsInItsStateDrawn) {
    const Value report = play(R"(night --replay "$old/night.replay" --headless --size 256x144 )"
                              "--draw-from 99 --shot end.png");
    EXPECT_EQ(report["state_hash"].text(), kNightEnd);
    EXPECT_EQ(report["outcome"].text(), "won");
    EXPECT_GT(coloursIn(scratch / "end.png"), 200U);
}

TEST_F(Released, ReplaysOutliveARepaintAndAreJudgedByTheirEnd) {
    succeed(
        R"(bake dock -o painted --only level/mission \
            --set 'level.preset.boxes.paint=["#111111", "#eeeeee"]'
        bake dock -o harder --only level/mission --set level.mission.tuning.hound.health=900
        bake night -o misty --set scene.night.mist=0.5
        bake night -o moved --set 'scene.night.player.at=[20, 120]'
        saltplay painted --no-render --replay "$old/dock.replay"
        saltplay misty --no-render --replay "$old/night.replay")");
    expectRefusal(R"(saltplay harder --no-render --replay "$old/dock.replay")", 2, "judged by");
    expectRefusal(R"(saltplay moved --no-render --replay "$old/night.replay")", 2, "judged by");
    expectRefusal(R"(sed 's/"keys": "./"keys": "/' "$old/night.replay" >edited
        saltplay night --no-render --replay edited)",
                  1, "edited");
    expectRefusal(R"(saltplay dock --no-render --replay "$old/night.replay")", 2, "--scene");
    expectRefusal(R"(saltplay night --no-render --replay "$old/dock.replay")", 2, "a level");
}

/// Replays and checkpoints hold these, so another value would orphan every one of them.
TEST_F(Released, WorldsKeepTheirHashes) {
    succeed(R"(for game in dock night; do
            saltplay $game --no-render --replay "$old/$game.replay" --record again
            cmp <(tail -n +2 again) <(tail -n +2 "$old/../format-2/$game.replay")
            saltplay $game --no-render --replay "$old/../format-2/$game.replay"
        done)");
}

TEST_F(Released, SettingsAreReadWhole) {
    const std::string file = old + "/settings.json";
    const Value stored = parseJson(readText(file), file);
    const app::Settings settings = app::readSettings(stored);
    const Value kept = app::toValue(settings);
    const Value defaults = app::toValue(app::Settings());
    for (const std::string& key : stored.keys()) {
        if (key != "format" && key != "keys") {
            EXPECT_EQ(kept[key], stored[key]) << key;
            EXPECT_NE(defaults[key], stored[key]) << key;
        }
    }
    for (const std::string& action : stored["keys"].keys()) {
        EXPECT_EQ(kept["keys"][action], stored["keys"][action]) << action;
    }
    EXPECT_EQ(settings.fieldOfView, 90);
    EXPECT_EQ(settings.musicVolume, 20);
}

TEST_F(Released, CheckpointIsContinuedWithTheSettingsAndThenOutlivesNewWords) {
    const Result result = onDesktop(R"sh(
        mkdir -p .config/saltworks .data/saltworks
        sed 's/"fullscreen": true/"fullscreen": false/' "$old/settings.json" \
            >.config/saltworks/settings.json
        resume() { saltplay $1 --continue --frames 1 --size 32x32 --preset low --json >$1.json; }
        bake dock -o rebaked
        cp -r "$old/checkpoints" .data/saltworks
        resume rebaked
        bake dock -o reworded --set level.mission.text.title=Other
        resume reworded
        bake dock -o blocked --set level.place.wedge.yaw=90
        resume blocked 2>blocked.txt

        rm -r .data/saltworks/checkpoints
        cp -r "$old/checkpoints" .data/saltworks

        open_window dock --continue
        state >dock.json
        xdotool keydown j
        await_ticks 30
        kill $game
        wait $game)sh");
    for (const char* report : {"rebaked.json", "dock.json", "reworded.json"}) {
        EXPECT_EQ(json(report)["relays_cut"].integer(), 1) << report;
        EXPECT_EQ(json(report)["shots"].integer(), 2) << report;
    }
    float highest = 0;
    for (const std::string& line : split(readText(scratch / "trace"), '\n')) {
        highest =
            std::max(highest, line.empty() ? 0 : parseJson(line, "trace")["position"].vec3().y);
    }
    EXPECT_GT(highest, 0.2F) << "J is the stored key for a jump";
    EXPECT_FALSE(contains(result.err, "settings")) << result.err;
    EXPECT_FALSE(contains(result.err, "checkpoint")) << result.err;
    // Another level, with the very same mission.
    EXPECT_EQ(readText(scratch / "blocked/level/mission.json"),
              readText(scratch / "rebaked/level/mission.json"));
    EXPECT_EQ(json("blocked.json")["relays_cut"].integer(), 0);
    EXPECT_CONTAINS(readText(scratch / "blocked.txt"), "no checkpoint is saved for this world");
}

}  // namespace
}  // namespace salt::test
