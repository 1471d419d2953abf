#include "common/cache/cache.hpp"
#include "runtime/shooter/sim/movement.hpp"
#include "runtime/shooter/sim/simulation.hpp"
#include "tests/support/saltplay.hpp"

namespace salt::test {
namespace {

using namespace shooter::sim;

bool isFinite(vec3 vector) {
    return std::isfinite(vector.x + vector.y + vector.z);
}

bool isWithin(const Bounds& extent, vec3 point) {
    return point.x > extent.min.x && point.x < extent.max.x && point.z > extent.min.z &&
           point.z < extent.max.z && point.y > extent.min.y - 8 && point.y < extent.max.y + 8;
}

bool isSound(const World& world, const State& state) {
    const Player& player = state.player;
    bool sound = isWithin(world.level.extent, player.position) && isFinite(player.velocity) &&
                 isFinite({player.yaw, player.pitch, player.eyeHeight}) &&
                 isFinite({player.health, state.rifle.spread, state.progress.threat}) &&
                 fits(world.collision, bodyOf(player), player.position) &&
                 state.rifle.magazine >= 0 && state.rifle.reserve >= 0;
    for (const Enemy& enemy : state.enemies) {
        sound &= !enemy.isAlive() ||
                 (isWithin(world.level.extent, enemy.position) && isFinite(enemy.gaze) &&
                  isFinite({enemy.yaw, enemy.pitch, enemy.roll}));
    }
    return sound;
}

TEST_F(Saltplay, TheBotWinsThePortOnFiveSeedsWithKills) {
    for (int seed = 1; seed <= 5; ++seed) {
        // The seeds of the layout and the fight; the props' own would bake every texture anew.
        const Result result = shell(
            fmt::format("bake port -o port --only level/mission --set level.seed={0} --set "
                        "level.mission.seed={0}"
                        " && saltplay port --headless --no-render --autoplay --json >report.json",
                        seed));
        ASSERT_EQ(result.status, 0) << result.err;
        const Value report = json("report.json");
        EXPECT_EQ(report["outcome"].text(), "won") << toJson(report);
        EXPECT_EQ(report["relays_cut"].integer(), 3);
        EXPECT_GT(report["kills"].integer(), 20);
    }
}

TEST_F(Saltplay, InThePortStandingStillInAWaveKillsAndAnHourOfRandomInputBreaksNothing) {
    ASSERT_EQ(shell("bake port -o port --only level/mission").status, 0);
    const World world = loadWorld(Cache(scratch / "port"));
    Events events;
    for (int relay = 0; relay < 3; ++relay) {
        State state = startGame(world, {.relaysCut = {1U << relay}, .lastRelay = relay});
        for (int tick = 0; tick < 60 * kTicksPerSecond; ++tick) {
            step(world, {}, state, events);
        }
        EXPECT_EQ(state.progress.outcome, Outcome::Dead) << "relay " << relay;
    }

    // Each minute starts somewhere else, or the hour would be spent near the gate.
    Random random(11);
    const std::vector<Spot>& spots = world.paths.grid().spots;
    int rescues = 0;
    for (int minute = 0; minute < 60; ++minute) {
        State state =
            startGame(world, {.difficulty = Difficulty::Easy, .relaysCut = {minute % 2U}});
        state.player.position = spots[random.below(static_cast<int>(spots.size()))].position;
        Input input;
        for (int tick = 0; tick < 60 * kTicksPerSecond; ++tick) {
            if (random.chance(0.02F)) {
                input.move = vec2(random.direction()) + vec2(0, 0.6F);
                input.turn = vec2(random.direction()) * 0.02F;
                input.buttons = Buttons(static_cast<std::uint8_t>(random.next()));
            }
            input.buttons.set(Button::Retry, state.progress.sinceEnd > 2);
            events.clear();
            step(world, input, state, events);
            rescues += state.player.adrift == kTickSeconds ? 1 : 0;
            ASSERT_TRUE(isSound(world, state)) << "minute " << minute << ", tick " << tick;
        }
    }
    EXPECT_GT(rescues, 0);
}

TEST_F(Saltplay, AReplayGivesOneHashAtAnyFrameRateDrawnOrNotAndOnlyInItsOwnWorld) {
    scratch.write("dock.toml", kDock);
    const Result result = shell(R"(
        bake dock.toml -o dock
        saltplay dock --no-render --autoplay --difficulty hard --seconds 8 --record r --json >bot.json
        for fps in 10 60 240; do
            saltplay dock --no-render --replay r --fps $fps --json >$fps.json
        done
        saltplay dock --headless --size 32x18 --preset low --replay r --fps 10 --json >drawn.json)");
    ASSERT_EQ(result.status, 0) << result.err;
    EXPECT_GT(json("bot.json")["hits"].integer(), 0);
    for (const char* report : {"10.json", "60.json", "240.json", "drawn.json"}) {
        EXPECT_EQ(json(report)["state_hash"].text(), json("bot.json")["state_hash"].text());
        EXPECT_EQ(json(report)["ticks"].integer(), 8 * kTicksPerSecond);
    }
    const auto expectAnswer = [&](const std::string& command, int status, const char* message) {
        const Result answer = shell(command + " --no-render");
        EXPECT_EQ(answer.status, status) << command;
        EXPECT_CONTAINS(answer.err, message);
    };
    expectAnswer("saltplay $yard --replay r", 2, "another world");
    expectAnswer("sed '2s/ [0-9]*$/ 8/' r >s; saltplay dock --replay s", 1, "another state");
    expectAnswer("sed -E '1s/(\"format\": ?)2/\\19/' r >s; saltplay dock --replay s", 2,
                 "format 9");
}

// llvmpipe files each piece of machine code that it makes, which shows what no counter of ours can.
TEST_F(Saltplay, TheDriverMakesNoCodeInAFightThatItHadNotMadeForTheFirstFrame) {
    scratch.write("dock.toml", std::string(kDock) + "wave = [{ hounds = 2, gulls = 2 }]");
    const Result result = shell(R"(
        bake dock.toml -o dock
        export MESA_SHADER_CACHE_DIR=$PWD/mesa
        play() { saltplay dock --headless --size 64x36 --preset low "$@"; }
        # Twice, since what is still to be filed as a program ends is lost.
        play --frames 1
        play --frames 1
        find mesa -type f -not -name '*.tmp' | sort >first
        play --autoplay --fps 10 --seconds 20 --json >report.json
        find mesa -type f -not -name '*.tmp' | sort | diff first -
        [ $(wc -l <first) -gt 20 ])");
    ASSERT_EQ(result.status, 0) << result.out << result.err;
    EXPECT_GT(json("report.json")["hits"].integer(), 0);
    EXPECT_EQ(json("report.json")["late_compiles"].integer(), 0);
}

TEST_F(Saltplay, AMissionsMistakesAreToldWithTheirLine) {
    for (const auto& [line, message] : std::vector<std::pair<std::string, std::string>>{
             {"label.gait = 'Gate'", "did you mean 'gate'"},
             {"patrol.a.route = ['nearr']", "did you mean 'near'"},
             {"patrol.a.route = [[90, 0, 0]]", "no floor"},
             {"patrol.a.route = []", "at least one"},
             {"tuning.rifle.magazine = 0", "from 1 to 999"},
             {"wave = [{ hound = 2 }]", "did you mean 'hounds'"},
             {"text.title = '" + std::string(601, 'a') + "'", "limit of 600"},
         }) {
        scratch.write("dock.toml", kDock + line);
        const Result result = shell("bake dock.toml -o dock --only level/mission");
        EXPECT_EQ(result.status, 2) << line;
        EXPECT_CONTAINS(result.err, "dock.toml:14:");
        EXPECT_CONTAINS(result.err, message);
    }
}

TEST_F(Saltplay, InTheWindowAClickFiresOnceANewBakeKeepsThePlaceAndACheckpointOutlivesTheRun) {
    scratch.write("dock.toml", kDock);
    const Result result = onDesktop(R"sh(
        quiet=(dock.toml -o dock --set level.mission.wave='[{hounds=0,gulls=0}]')
        bake "${quiet[@]}"
        start dock --difficulty easy
        xdotool click --delay 0 1
        await "shots == 1"
        xdotool keydown e
        await "relays_cut == 1"
        xdotool keyup e keydown s
        await "position[2] > 1"
        xdotool keyup s
        await_ticks 20
        state >before.json

        xdotool key F1 keydown space
        await "globals().get('free_camera', [0, 0])[1] > 2.5"
        xdotool keyup space key F2
        await "shows_colliders"
        xdotool key F1
        await "'free_camera' not in globals()"

        bake "${quiet[@]}" --set level.spawn.yaw=90
        await "reloads == 1"
        quit
        saltplay dock --continue --frames 1 --size 32x32 --json >again.json
        echo damaged | tee .data/saltworks/checkpoints/*.json
        saltplay dock --continue --frames 1 --size 32x32 --json >afresh.json)sh");
    ASSERT_EQ(result.status, 0) << result.err;
    EXPECT_EQ(json("report.json")["shots"].integer(), 1);
    EXPECT_EQ(json("report.json")["position"].vec3(), json("before.json")["position"].vec3());
    EXPECT_EQ(json("report.json")["relays_cut"].integer(), 1);
    EXPECT_CONTAINS(result.err, "look_at = [");
    EXPECT_EQ(json("again.json")["relays_cut"].integer(), 1);
    EXPECT_EQ(json("afresh.json")["relays_cut"].integer(), 0);
    EXPECT_CONTAINS(result.err, "ignoring the saved checkpoint");
}

TEST_F(Saltplay, ACacheCopiedOverInPlaceIsTakenUpOnceItIsWhole) {
    scratch.write("dock.toml", kDock);
    const Result result = onDesktop(R"sh(
        bake dock.toml -o dock --set 'level.sounds=["step_*"]'
        bake dock.toml -o next --set 'level.sounds=["step_*"]' --set level.spawn.yaw=90
        start dock
        find dock -type f -exec truncate -s 0 {} +
        xdotool keydown w
        await_ticks 60
        cp next/manifest.json dock
        await_ticks 40
        mv next/manifest.json .
        cp -r next/. dock
        await "reloads == 1"
        quit)sh");
    ASSERT_EQ(result.status, 0) << result.err;
    EXPECT_CONTAINS(result.err, "keeping the old cache");
}

TEST_F(Saltplay, ACacheThatCannotBeDrawnIsOutlivedThoughItOverwroteTheOldOneAndItsMission) {
    scratch.write("dock.toml", kDock);
    const Result result = onDesktop(R"sh(
        bake dock.toml -o dock
        bake dock.toml -o half --only level/mission --set level.mission.text.title=Half
        bake dock.toml -o next --set level.mission.text.title=Next
        start dock 2>errors
        find dock -type f -exec truncate -s 0 {} +
        cp -r half/. dock
        await "'not in this cache' in open('errors').read()"
        await_ticks 20
        cp -r next/. dock
        await "reloads == 1"
        quit)sh");
    ASSERT_EQ(result.status, 0) << result.err << readText(scratch / "errors");
}

}  // namespace
}  // namespace salt::test
