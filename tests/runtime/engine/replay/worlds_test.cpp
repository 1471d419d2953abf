#include <set>

#include "common/cache/cache.hpp"
#include "runtime/shooter/sim/bot.hpp"
#include "runtime/shooter/sim/world_hash.hpp"
#include "tests/released/released.hpp"

namespace salt::test {
namespace {

using namespace shooter::sim;

/// The released recipes are small, and have some of everything.
class Replays : public Released {
  protected:
    void record(const char* recipe) {
        bake_ = fmt::format("bake {} -o changed {}", recipe,
                            recipe == std::string_view("dock") ? "--only level/mission" : "");
        succeed(bake_);
        end_ = play("changed --no-render --autoplay --record r")["state_hash"];
    }
    void expectToOutlive(const std::string& flags) const {
        SCOPED_TRACE(flags);
        succeed(bake_ + " " + flags);
        EXPECT_EQ(play("changed --no-render --replay r")["state_hash"], end_);
    }
    void expectRefusedAfter(const std::string& setting) const {
        succeed(fmt::format("{} --set '{}'", bake_, setting));
        expectRefusal("saltplay changed --no-render --replay r # " + setting, 2, "another world");
    }

  private:
    std::string bake_;
    Value end_;
};

TEST_F(Replays, OfALevelBelongToWhatIsSimulatedAndNothingElse) {
    record("dock");
    for (
        const char* flags : {
            "--set texture.asphalt.seed=5 --only texture/asphalt",
            "--set material.hull.tint=#ff0000 --set mesh.box.grime=1",
            "--quality ultra",
            "--set sound.land.seconds=0.5 --only sound/land",
            "--set 'level.camera.lane.at=[3, 3, 3]' --set level.lamp.door.intensity=5",
            "--set level.mission.text.title=Day --set level.mission.label.pump=Well",
            R"(--set 'level.mission.radio.start=[]' --set 'level.mission.wave.0.radio=["a", "b"]')",
            "--set level.marker.gate.yaw=40 --set level.cell_size=5",
        }) {
        expectToOutlive(flags);
    }
    for (const char* setting :
         {"level.spawn.yaw=1", "level.sea.level=-2.5", "level.extent.max=[12, 9, 10]",
          "level.barrier.net.surface=glass", "level.place.wedge.at=[8, 0, 5]",
          "level.marker.pump.yaw=10", "level.marker.gate.radius=3", "level.marker.rounds.radius=3",
          "level.mission.seed=2", "level.mission.wave.0.interval=7",
          "level.mission.patrol.guard.species=gull"}) {
        expectRefusedAfter(setting);
    }
}

TEST_F(Replays, OfASceneBelongToWhatIsSimulatedAndNothingElse) {
    record("night");
    for (const char* flags : {
             "--quality ultra",
             "--set scene.night.mist=1 --set scene.night.text.title=Dusk",
             "--set scene.night.path.walk.width=30 --set 'scene.night.camera.middle=[9, 9]'",
             "--set scene.night.light.door.radius=90 --set sprite.lantern.seed=4",
             "--set scene.night.guard.sexton.colour=#00ff00 --set "
             "scene.night.guard.sexton.flicker=1",
         }) {
        expectToOutlive(flags);
    }
    for (const char* setting :
         {"scene.night.size=[260, 144]", "scene.night.player.at=[17, 128]",
          "scene.night.player.goal=[236, 31]", "scene.night.player.goal_radius=11",
          "scene.night.place.tombs.at=[71, 112]", "sprite.fir.solid=extrude",
          "sprite.guard.thickness=9", "scene.night.guard.sexton.speed=23",
          "scene.night.guard.sexton.pause=1", "scene.night.guard.sexton.radius=61",
          "scene.night.guard.sexton.height=12", "scene.night.guard.sexton.route.0=[91, 80]"}) {
        expectRefusedAfter(setting);
    }
}

TEST_F(Replays, EveryDialAndTheGridChangeTheWorldsHash) {
    World world = loadWorld(Cache(scratch / "dock"));
    std::set<std::string> hashes = {worldHash(world)};
    for (const DialGroup& group : dialsOf(world.mission.tuning)) {
        for (const Dial& dial : group.dials) {
            *dial.value += 1;
            EXPECT_TRUE(hashes.insert(worldHash(world)).second) << group.name << '.' << dial.name;
        }
    }
    Navigation grid = world.paths.grid();
    grid.spots.back().clearance += 1;
    EXPECT_TRUE(hashes.insert(worldHash(World(world.level, grid, world.mission))).second);
    EXPECT_GT(hashes.size(), 50U);
}

/// This fails if the simulation begins to read what the hash leaves out.
TEST_F(Replays, ThePortPlaysTheSameWithoutAllThatItsHashLeavesOut) {
    succeed(
        fmt::format("saltbake build port -o port --only level/mission --quality low --store '{}'",
                    buildPath("tests/store")));
    const World whole = loadWorld(Cache(scratch / "port"));
    const Level& level = whole.level;
    Level bareLevel{.extent = level.extent,
                    .spawn = level.spawn,
                    .colliders = level.colliders,
                    .sea = Sea{level.sea->level}};
    Mission mission = whole.mission;
    mission.text = {};
    mission.lines = {};
    mission.cues = {};
    for (Wave& wave : mission.waves) {
        wave.radio = {};
    }
    for (std::vector<Site>* sites : {&mission.relays, &mission.exits, &mission.crates}) {
        for (Site& site : *sites) {
            site = {"", "", site.position, sites == &mission.relays ? site.yaw : 1, site.radius};
        }
    }
    const World bare(bareLevel, whole.paths.grid(), mission);
    EXPECT_EQ(worldHash(bare), worldHash(whole));

    State state = startGame(whole);
    State other = startGame(bare);
    Events events;
    for (Bot bot(whole); !bot.hasEnded(state); events.clear()) {
        const Input input = bot.nextInput(state);
        step(whole, input, state, events);
        step(bare, input, other, events);
        ASSERT_EQ(stateHash(state), stateHash(other)) << "tick " << state.tick;
    }
    EXPECT_EQ(state.progress.outcome, Outcome::Won);
}

}  // namespace
}  // namespace salt::test
