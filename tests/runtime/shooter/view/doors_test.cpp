#include <algorithm>
#include <cmath>
#include <optional>

#include "common/cache/cache.hpp"
#include "common/cache/model/glb.hpp"
#include "runtime/shooter/sim/bot.hpp"
#include "runtime/shooter/sim/checkpoint.hpp"
#include "runtime/shooter/sim/combat.hpp"
#include "runtime/shooter/sim/movement.hpp"
#include "runtime/shooter/sim/wiring.hpp"
#include "tests/baker/kinds/mesh/gltf.hpp"
#include "tests/support/saltplay.hpp"

namespace salt::test {
namespace {

using namespace shooter::sim;

/// A wall at z = -4, with a doorway from x = -1 to 1. The player starts 4 m from it, facing it.
constexpr const char* kYard = R"(format = 1
material.plain = {}
mesh.swinging.node.leaf = { at = [-1, 0, 0], motion = "swing", period = 1 }
mesh.swinging.part.leaf = { shape = "box", size = [2, 2.5, 0.1], at = [0, 1.25, 0], node = "leaf", material = "plain" }
mesh.rising.node.leaf = { motion = "slide", axis = [0, 1, 0], distance = 2.4, period = 0.5 }
mesh.rising.part.leaf = { shape = "box", size = [2, 2.5, 0.3], at = [0, 1.25, 0], node = "leaf", material = "plain" }
[level]
sounds = []
extent = { min = [-7, -1, -14], max = [7, 6, 4] }
slab.material = "plain"
barrier.left = { min = [-7, 0, -4.2], max = [-1, 5, -3.8] }
barrier.right = { min = [1, 0, -4.2], max = [7, 5, -3.8] }
mission.tuning.player.cut_time = 0.2
mission.wave = []
)";

constexpr const char* kBake = "bake yard.toml -o yard --only level --only level/mission";

class Doors : public Saltplay {
  protected:
    Result bake(const std::string& tables) {
        scratch.write("yard.toml", kYard + tables);
        return shell(kBake);
    }

    void open(const std::string& tables) {
        const Result result = bake(tables);
        ASSERT_EQ(result.status, 0) << result.err;
        world.emplace(loadWorld(Cache(scratch / "yard")));
        state = startGame(*world);
    }

    void play(float seconds, vec2 move = vec2(0)) {
        for (int tick = 0; tick < std::lround(seconds * kTicksPerSecond); ++tick) {
            step(*world, {.move = move}, state, events);
        }
    }

    void use() {
        Input input;
        input.buttons.set(Button::Use);
        step(*world, input, state, events);
        step(*world, {}, state, events);
    }

    long count(EventType type) const { return std::ranges::count(events, type, &Event::type); }
    bool seesThrough() const { return world->collision.isClear({0.2, 1.5, -2}, {0.2, 1.5, -7}); }

    std::optional<World> world;
    State state;
    Events events;
};

TEST_F(Doors, ShutItStopsBodiesAndSightAndASwitchOpensAndClosesIt) {
    ASSERT_NO_FATAL_FAILURE(open(R"(place.door = { mesh = "swinging", at = [0, 0, -4] }
        trigger.door = { at = [0, 0, -4], radius = 2.5, when = "use", move = "door/leaf", line = "Stiff." })"));
    use();  // out of reach
    play(2, {0, 1});
    EXPECT_NEAR(state.player.position.z, -4 + 0.05 + kStandingBody.radius, 0.01);
    EXPECT_FALSE(seesThrough());
    EXPECT_EQ(state.works.inReach, 0);
    use();
    EXPECT_EQ(world->mission.lines.at(state.radio.line).text, "Stiff.");
    play(1.1F);
    EXPECT_TRUE(seesThrough());
    use();
    play(1.1F);
    EXPECT_FALSE(seesThrough());
    EXPECT_EQ(count(EventType::Trigger), 2);
    use();
    play(2.5F, {0, 1});
    EXPECT_LT(state.player.position.z, -6);
}

TEST_F(Doors, EnteringAndLeavingGoOffOnceEachTimeAndADoorWaitsForWhoeverStays) {
    ASSERT_NO_FATAL_FAILURE(open(R"(place.door = { mesh = "rising", at = [0, 0, -4] }
        trigger.a = { min = [-1, 0, -3], max = [1, 1, -2], move = "door", close_after = 1 }
        trigger.b = { min = [-1, 0, -3], max = [1, 1, -2], when = "leave" }
        trigger.c = { min = [-1, 0, -3], max = [1, 1, -2], once = true, needs = "b" })"));
    const auto firedAt = [&](float z, float seconds = 0.1F) {
        events.clear();
        state.player.position.z = z;
        play(seconds);
        std::string names;
        for (const Event& event : events) {
            names += event.type == EventType::Trigger ? std::string(1, "abc"[event.index]) : "";
        }
        return names;
    };
    EXPECT_EQ(firedAt(-2.05F, 3), "a");
    EXPECT_TRUE(seesThrough());
    EXPECT_EQ(firedAt(-1.9F), "");
    EXPECT_EQ(firedAt(-1, 0.9F), "b");
    EXPECT_TRUE(seesThrough());
    play(0.8F);
    EXPECT_FALSE(seesThrough());
    EXPECT_EQ(firedAt(-2.5F), "ac");
    EXPECT_EQ(firedAt(-1, 2), "b");
    EXPECT_EQ(firedAt(-2.5F), "a");
}

TEST_F(Doors, TheirCollidersAreWhereTheyAreDrawnHoweverTheyAreMadeAndPlaced) {
    scratch.write("pair.lua", R"(function build(parts)
        for _, side in ipairs({ parts, parts:mirrored("x") }) do
          side:at({ -1, 0, 0 }):node("leaf", { motion = "swing", angle = 70 })
              :add(shape.box({ size = { 1, 2, 0.1 } }), { at = { 0.5, 1, 0 }, material = "plain" })
        end
      end)");
    Gltf gltf;
    gltf.write(scratch, "shed",
               fmt::format(R"("meshes": [{{"primitives": [{{{}}}]}}], "nodes": [
                   {{"name": "wall", "mesh": 0, "children": [1], "rotation": [0.7071068, 0, 0, 0.7071068]}},
                   {{"name": "flap", "mesh": 0, "translation": [2, 0, 0], "scale": [1, 2, 1]}}])",
                           gltf.square()));
    ASSERT_NO_FATAL_FAILURE(open(R"(
        place.a = { mesh = "swinging", at = [-4, 0, -10], yaw = 30, stretch = [-1.5, 1, 1] }
        place.b = { mesh = "rising", at = [4, 0, -10], yaw = -50, scale = 0.5, stretch = [1, -2, 1] }
        place.c = { mesh = "pair", at = [4, 0, 0] }
        place.d = { mesh = "shed", at = [-5, 1, 0], yaw = 10, attached = true }
        place.e = { mesh = "nested", at = [0, 0, -10] }
        trigger.all = { at = [0, 0, 0], move = ["a/leaf", "b", "c", "d/flap", "e"] }
        [mesh.pair]
        script = "pair.lua"
        [mesh.shed]
        model = "shed.gltf"
        material = "plain"
        node.flap = { motion = "swing", axis = [0, 0, 1], angle = 40 }
        [mesh.nested]
        part.one = { shape = "mesh", mesh = "swinging", turn = [20, 0, 0], scale = [1, 1, 3] })"));
    const Model model = readGlb(Cache(scratch / "yard").read(kLevelModelPath), "level.glb");
    const std::vector<Door>& doors = world->wiring->doors();
    ASSERT_EQ(doors.size(), 6U);
    std::vector<Bounds> drawn;
    for (const float seconds : {0.0F, 0.3F, 2.0F}) {
        play(seconds);
        drawn.clear();
        auto collider = world->collision.moving().begin();
        for (std::size_t door = 0; door < doors.size(); ++door) {
            const Mover& mover = world->level.movers[doors[door].mover];
            const Node& node = *std::ranges::find(model.nodes, mover.node, &Node::name);
            Bounds& own = drawn.emplace_back();
            for (const Vertex& vertex : node.primitives.at(0).vertices) {
                own.add(transformPoint(node.transform * mover.thrown(state.works.doors[door].share),
                                       vertex.position));
            }
            Bounds solid;
            for (std::size_t part = 0; part < world->wiring->leafOf(door).size(); ++part) {
                solid.add(collider++->box);
            }
            EXPECT_LT(glm::distance(own.min, solid.min) + glm::distance(own.max, solid.max), 0.06)
                << mover.node << " after " << seconds;
        }
    }
    // The pair's leaves open to the same side, and the flap has risen about its own origin.
    EXPECT_NEAR(drawn[2].min.z, drawn[3].min.z, 0.01);
    EXPECT_NEAR(drawn[2].min.z, -std::sin(radians(70)), 0.04);
    EXPECT_NEAR(drawn[4].max.y, 1 + std::sin(radians(40)), 0.01);
}

TEST_F(Doors, NoneCrushesAnybodyPushesThemThroughAWallOrPensThemIn) {
    // The swinging one opens into a corner, and the other comes down fast.
    ASSERT_NO_FATAL_FAILURE(open(R"(place.a = { mesh = "swinging", at = [0, 0, -4] }
        place.b = { mesh = "rising", at = [0, 0, -7] }
        barrier.corner = { min = [-1.5, 0, -9], max = [-1.1, 5, -4.2] }
        barrier.side = { min = [1.1, 0, -9], max = [1.5, 5, -4.2] }
        trigger.both = { min = [-7, 0, -14], max = [7, 6, 4], when = "use", move = ["a", "b"] })"));
    int held = 0;
    for (std::uint32_t seed = 0; seed < 24; ++seed) {
        Random random(seed);
        state = startGame(*world);
        state.player.position = random.inBox({-0.7, 0, -6.4}, {0.7, 0, -4.6});
        vec2 move(0);
        for (int tick = 0; tick < 8 * kTicksPerSecond; ++tick) {
            move = random.chance(0.03F)
                       ? vec2(random.direction()) * (random.chance(0.5F) ? 1.0F : 0.0F)
                       : move;
            Input input{.move = move};
            input.buttons.set(Button::Use, random.chance(0.015F));
            const vec3 before = state.player.position;
            step(*world, input, state, events);
            const vec3 feet = state.player.position;
            ASSERT_TRUE(fits(world->collision, bodyOf(state.player), feet)) << seed << ' ' << tick;
            ASSERT_TRUE(world->collision.isClear(before + vec3(0, 0.5, 0), feet + vec3(0, 0.5, 0)));
            ASSERT_LT(feet.y, 0.01);
            held += state.works.doors[0].waited > 0 || state.works.doors[1].waited > 0 ? 1 : 0;
        }
    }
    EXPECT_GT(held, 100);

    // Caught between the leaf and the corner, one can walk out; and then it opens all the way.
    state = startGame(*world);
    state.player.position = {-0.7, 0, -4.6};
    use();
    play(1.2F);
    state.player.yaw = radians(-20);
    play(5, {0, 1});
    EXPECT_LT(state.player.position.z, -7);
    EXPECT_EQ(state.works.doors[0].share, 1);
}

constexpr const char* kTwoGates = R"(
    barrier.far_left = { min = [-7, 0, -10.2], max = [3, 5, -9.8] }
    barrier.far_right = { min = [5, 0, -10.2], max = [7, 5, -9.8] }
    place.first = { mesh = "swinging", at = [0, 0, -4] }
    place.second = { mesh = "rising", at = [4, 0, -10], marker = "middle" }
    trigger.power = { at = [6, 1, 3], radius = 0.6, when = "use", once = true }
    trigger.first = { at = [-2, 1, -3.5], when = "use", move = "first", needs = "power", close_after = 4 }
    trigger.back = { at = [0, 0, -7.5], radius = 1, when = "leave", move = "first", close_after = 4 }
    marker.middle = { kind = "relay", at = [-6, 0, -9] }
    marker.last = { kind = "relay", at = [0, 0, -12] }
    marker.exit = { kind = "exit", at = [-5, 0, 2] }
    )";

TEST_F(Doors, TheBotFindsWhatOpensThemAndCheckpointsAndReplaysHoldThem) {
    ASSERT_NO_FATAL_FAILURE(open(kTwoGates));
    std::optional<Checkpoint> saved;
    for (Bot bot(*world); !bot.hasEnded(state);) {
        step(*world, bot.nextInput(state), state, events);
        if (state.progress.relaysCut.count() == 2 && !saved) {
            saved = state.checkpoint;
        }
    }
    ASSERT_EQ(state.progress.outcome, Outcome::Won);
    EXPECT_LT(state.tick, 60U * kTicksPerSecond);

    const Checkpoint read = readCheckpoint(parseJson(toJson(toValue(*saved)), "saved"));
    EXPECT_EQ(stateHash(startGame(*world, read)), stateHash(startGame(*world, *saved)));
    EXPECT_TRUE(world->collision.isClear({4, 1, -9}, {4, 1, -11}));
    startGame(*world);
    EXPECT_FALSE(world->collision.isClear({4, 1, -9}, {4, 1, -11}));

    const Result result = shell(fmt::format(R"sh(
        saltplay yard --no-render --autoplay --record won.replay --json >won.json
        {0} --set level.trigger.power.line=Power
        saltplay yard --no-render --replay won.replay
        {0} --set level.trigger.first.close_after=5
        ! saltplay yard --no-render --replay won.replay)sh",
                                            kBake));
    ASSERT_EQ(result.status, 0) << result.err;
    EXPECT_EQ(json("won.json")["state_hash"].text(), hashText(state));
    EXPECT_EQ(json("won.json")["doors"]["second/leaf"].number(), 1);
}

TEST_F(Doors, TheBotWaitsAtOneThatClosesByItselfAndSeesToTheFurtherOneFirst) {
    ASSERT_NO_FATAL_FAILURE(open(R"(barrier.far_left = { min = [-7, 0, -10.2], max = [3, 5, -9.8] }
        barrier.far_right = { min = [5, 0, -10.2], max = [7, 5, -9.8] }
        place.first = { mesh = "swinging", at = [0, 0, -4], yaw = 180 }
        place.second = { mesh = "rising", at = [4, 0, -10] }
        trigger.first = { at = [0, 0, -4], move = "first", close_after = 0.5 }
        trigger.second = { at = [-6, 1, 3], when = "use", move = "second" }
        marker.last = { kind = "relay", at = [6, 0, -12] }
        marker.exit = { kind = "exit", at = [6, 0, -3], radius = 0.6 })"));
    for (Bot bot(*world); !bot.hasEnded(state) && state.tick < 40U * kTicksPerSecond;) {
        step(*world, bot.nextInput(state), state, events);
    }
    EXPECT_EQ(state.progress.outcome, Outcome::Won);
}

TEST_F(Doors, AHoundGoesRoundAShutOneAndThroughAnOpenOne) {
    for (const bool isOpen : {false, true}) {
        std::string tables =
            fmt::format(R"(place.door = {{ mesh = "rising", at = [0, 0, -4], open = {} }}
            trigger.door = {{ at = [-6, 0, 3], when = "use", move = "door" }})",
                        isOpen);
        scratch.write("yard.toml", kYard + tables);
        ASSERT_EQ(shell(std::string(kBake) + " --set level.barrier.right.max=[5,5,-3.8]").status,
                  0);
        world.emplace(loadWorld(Cache(scratch / "yard")));
        state = startGame(*world);
        Enemy& hound = *spawnEnemy(state, Species::Hound, {0, 0, -8}, 0);
        hound.mind.patrol = 0;
        world->mission.patrols.push_back({Species::Hound, {{0, 0, -2}}});
        state.player.position = {-6, 0, 3};
        state.progress.outcome = Outcome::Won;  // so that it has nobody to hunt
        for (int tick = 0; tick < 30 * kTicksPerSecond && hound.position.z < -4; ++tick) {
            step(*world, {}, state, events);
        }
        EXPECT_GE(hound.position.z, -4);
        EXPECT_NEAR(hound.position.x, isOpen ? 0 : 6, 1);
    }
}

TEST_F(Doors, TheBakeNamesTheOneInTheWayAndWhatIsMisspelt) {
    const std::string gated = R"(place.gate = { mesh = "swinging", at = [0, 0, -4] }
        marker.far = { kind = "relay", at = [0, 0, -9] }
        )";
    for (const auto& [tables, cause] : std::vector<std::pair<std::string, std::string>>{
             {"", "door 'gate/leaf'"},
             {"trigger.t = { at = [4, 0, -8], move = 'gate' }",
              "door 'gate/leaf' is in the way, and what opens it ('t') cannot be set off first"},
             {"trigger.t = { marker = 'far', move = 'gate' }", "what opens it ('t')"},
             {"trigger.t = { at = [0, 0, 0], move = 'gate/lief' }", "'gate/leaf'?"},
             {"trigger.t = { at = [0, 0, 0], sound = 'gate_rol' }", "'gate_roll'?"},
             {"trigger.t = { at = [0, 0, 0], needs = 't' }", "lead in a circle"},
             {"trigger.t = { move = 'gate' }", "needs 'at'"}}) {
        const Result result = bake(gated + tables);
        EXPECT_EQ(result.status, 2) << tables;
        EXPECT_CONTAINS(result.err, "yard.toml:");
        EXPECT_CONTAINS(result.err, cause);
    }
}

TEST_F(Saltplay, ASoundThatChangesOnlyItsDistanceOrClassIsReloaded) {
    scratch.write("dock.toml", std::string(kDock) + R"([sound.step_concrete]
        normalise = "peak"
        seconds = 0.1
        layers.a.source = "noise")");
    const Result result = onDesktop(R"sh(
        bake dock.toml -o dock
        start dock
        bake dock.toml -o dock --set sound.step_concrete.distance=9
        await "reloads == 1"
        bake dock.toml -o dock --set sound.step_concrete.distance=9 --set sound.step_concrete.class=foley
        await "reloads == 2"
        quit)sh");
    ASSERT_EQ(result.status, 0) << result.err;
    EXPECT_EQ(json("report.json")["full_reloads"].integer(), 0);
}

}  // namespace
}  // namespace salt::test
