#include <gtest/gtest.h>

#include "baker/base/toml.hpp"
#include "baker/kinds/level/reach.hpp"
#include "common/cache/level/passages.hpp"
#include "runtime/shooter/sim/anatomy.hpp"
#include "runtime/shooter/sim/bot.hpp"
#include "runtime/shooter/sim/movement.hpp"
#include "tests/runtime/shooter/sim/grounds.hpp"
#include "tests/support/support.hpp"

namespace salt::shooter::sim {
namespace {

Mission missionTo(const std::vector<vec3>& relays, vec3 exit) {
    Mission mission{.exits = {{.position = exit, .radius = 0.6F}}};
    for (const vec3 relay : relays) {
        mission.relays.push_back({.position = relay, .radius = 1});
    }
    return mission;
}

bool botWins(Arena& arena) {
    for (Bot bot(arena.world); !bot.hasEnded(arena.state);) {
        arena.play(bot.nextInput(arena.state));
    }
    return arena.state.progress.outcome == Outcome::Won && arena.state.score.deaths == 0;
}

/// What the bake says of these markers.
std::string complaintOf(std::vector<Collider> colliders, const std::vector<Marker>& markers) {
    Level level = levelOf(std::move(colliders));
    level.extent = {{-12, -1, -12}, {12, 20, 12}};
    level.markers = markers;
    std::vector<std::string> warnings;
    const std::string error = test::errorOf([&] {
        checkReach(level, findWalkable(level), parseToml("marker.far.at = 0", "a.toml"), warnings);
    });
    return warnings.empty() ? error : warnings.front();
}

World quarry(Mission mission = {}) {
    Level level = levelOf({terrain(36, 0.5F, benches)});
    level.colliders.pop_back();
    level.extent = {{-18, -1, -18}, {18, 20, 18}};
    level.spawn.position = {-10, 0, 15};
    return World(level, readNavigation(writeNavigation(findWalkable(level)), "grid"),
                 std::move(mission));
}

TEST(Routes, TheBotJumpsClimbsAndDropsThereAndBack) {
    const std::vector<Collider> course = {
        box({-1, 0, -4}, {1, 0.85F, -2}), box({-1, 0, -7}, {1, 1.7F, -4.5F}),
        box({-1, 0, -11}, {1, 1.7F, -8}), box({-1, 0, -14}, {1, 15, -11}),
        box({-0.3F, 1.7F, -11}, {0.3F, 15, -10.9F}, SurfaceType::Ladder)};
    for (const float yaw : {0.0F, 0.15F}) {
        SCOPED_TRACE(yaw);
        std::vector<Collider> placed;
        for (const Collider& each : course) {
            placed.push_back(transformed(each, orientation(yaw)));
        }
        const vec3 top = transformPoint(orientation(yaw), {0, 15, -13});
        Arena arena(worldOf(placed, missionTo({top}, {5, 0, 5})));
        EXPECT_TRUE(botWins(arena));
        EXPECT_GE(arena.count(EventType::Jump), 2);
        EXPECT_EQ(arena.count(EventType::Hurt), 0);
    }
}

TEST(Routes, EveryPassageIsTakenByThePlayersOwnMovement) {
    int taken = 0;
    for (const std::uint32_t seed : {1U, 2U}) {
        Random random(seed);
        std::vector<Collider> colliders = rubble(random, 50, 9);
        const mat4 turn = translation({13, 0, 0}) * orientation(static_cast<float>(seed - 1));
        const float rails = seed % 2 == 0 ? 1 : 0;
        colliders.push_back(transformed(box({-2, 0, -2}, {2, 4, 2}), turn));
        colliders.push_back(
            transformed(box({-0.3F, 0, 2}, {0.3F, 4 + rails, 2.1F}, SurfaceType::Ladder), turn));
        Level level = levelOf(colliders);
        level.extent = {{-11, -1, -11}, {18, 20, 11}};
        level.spawn.position = {17, 0, 10};
        Navigation grid = findWalkable(level);
        const std::vector<Passage> passages = grid.passages;
        EXPECT_GE(std::ranges::count(passages, Passage::Kind::Ladder, &Passage::kind), 2) << seed;
        for (const Passage& passage : passages) {
            grid.passages = {passage};
            const vec3 from = grid.spots[passage.from].position;
            const vec3 to = grid.spots[passage.to].position;
            level.spawn.position = from;
            Arena arena{World(level, grid)};
            Wayfarer legs(arena.world);
            legs.wayTo(arena.player, to + vec3(0, 0.01F, 0));
            for (Input input; legs.crosses(arena.state, input); input = {}) {
                arena.play(input);
            }
            EXPECT_LT(glm::distance(arena.player.position, to), 0.5F)
                << seed << ": kind " << static_cast<int>(passage.kind) << " from " << from.x << ' '
                << from.y << ' ' << from.z << " to " << to.x << ' ' << to.y << ' ' << to.z;
            EXPECT_TRUE(passage.kind != Passage::Kind::Ladder || arena.player.health == 1);
            ++taken;
        }
    }
    EXPECT_GT(taken, 60);
}

TEST(Routes, EveryLinkOnGroundThatIsNearlyTooSteepCanBeWalked) {
    const World world = worldOf({terrain(12, 0.3F, [](float x, float z) {
        return 1.2F * std::sin(x) * std::sin(0.8F * z) + 0.12F * std::sin(7 * x) * std::sin(5 * z);
    })});
    const Navigation& grid = world.paths.grid();
    int climbs = 0;
    for (const Spot& spot : grid.spots) {
        for (std::size_t way = 0; way < 4 && spot.position.y > 0; ++way) {
            const vec3 to =
                spot.links[way] == kNoSpot ? spot.position : grid.spots[spot.links[way]].position;
            if (to.y < spot.position.y + 0.15F) {
                continue;
            }
            ++climbs;
            vec3 feet = spot.position;
            for (int tick = 0; tick < 8; ++tick) {
                vec3 velocity = approach(vec3(0), flattened(to - feet) / kTickSeconds, 4);
                slide(world.collision, kStandingBody, kStepHeight, kTickSeconds, feet, velocity);
            }
            EXPECT_LT(levelDistance(feet, to), 0.1F) << to.x << ' ' << to.z;
        }
    }
    EXPECT_GT(climbs, 100);
}

TEST(Routes, TheBotReachesWhateverTheBakeCallsReachable) {
    for (const std::uint32_t seed : {1U, 2U}) {
        Random random(seed);
        Level level = levelOf(rubble(random, 40, 8));
        level.colliders.push_back(terrain(
            18, 0.6F, [](float x, float z) { return 1.3F * std::sin(x) * std::sin(0.7F * z); }));
        level.extent = {{-11, -1, -11}, {11, 20, 11}};
        level.spawn.position = {10, 0, 10};
        const Navigation grid = findWalkable(level);
        ASSERT_GT(grid.spots.size(), 2000U);
        for (int trial = 0; trial < 20; ++trial) {
            const SpotId id =
                trial % 2 == 0
                    ? random.below(static_cast<int>(grid.spots.size()))
                    : grid.passages.at(random.below(static_cast<int>(grid.passages.size()))).to;
            Arena arena{World(level, grid, missionTo({}, grid.spots[id].position))};
            EXPECT_TRUE(botWins(arena)) << seed << ", " << trial;
        }
    }
}

TEST(Routes, ARelayBelowADropIsLeftForLast) {
    Level level = levelOf({box({-18, 0, -3}, {18, 3, 18})});
    level.extent = {{-18, -1, -18}, {18, 20, 18}};
    level.spawn.position.y = 3;
    Arena arena{
        World(level, findWalkable(level), missionTo({{0, 0, -5}, {15, 3, 15}}, {9, 0, -9}))};
    EXPECT_TRUE(botWins(arena));
}

TEST(Routes, TerracesAreOneRegionThatTheBotAndTheMachinesClimb) {
    const vec3 top(10, 8, -15);
    Arena arena(quarry(missionTo({top}, {-10, 0, 15})));
    EXPECT_EQ(arena.world.paths.spotNear(top, 1)->region, 0);
    EXPECT_TRUE(botWins(arena));
    EXPECT_EQ(arena.count(EventType::Jump) + arena.count(EventType::Land), 0);

    for (const Species species : {Species::Hound, Species::Gull}) {
        Arena hunt(quarry());
        hunt.player.position = top + vec3(0, 0.1F, 0);
        const Enemy& enemy = *spawnEnemy(hunt.state, species, {-10, 0.1F, 15}, 0);
        float steepest = 0;
        EXPECT_LT(hunt.playUntil({}, 60,
                                 [&] {
                                     steepest = std::max(steepest, enemy.pitch);
                                     return hunt.player.health < 1;
                                 }),
                  60);
        EXPECT_TRUE(species == Species::Gull || steepest > radians(12));
    }
}

TEST(Routes, AllPassThroughAVaultedTunnelInACliff) {
    // Round, 2.4 m high and 10 m long, with the cliff fanning out from each mouth.
    std::vector<vec3> positions;
    std::vector<std::uint32_t> indices;
    for (std::uint32_t rib = 0; rib <= 12; ++rib) {
        const float angle = kPi * static_cast<float>(rib) / 12;
        const vec2 way(std::cos(angle), std::sin(angle));
        positions.insert(
            positions.end(),
            {{way * 60.0F, -3}, {way * 2.4F, -3}, {way * 2.4F, -13}, {way * 60.0F, -13}});
        for (std::uint32_t at = 4 * rib; rib > 0 && at < 4 * rib + 3; ++at) {
            indices.insert(indices.end(), {at - 4, at, at + 1, at - 4, at + 1, at - 3});
        }
    }
    const Collider cliff = transformed(meshCollider(positions, indices, SurfaceType::Concrete),
                                       translation({6, 0, 0}));
    Arena arena(worldOf({cliff}, missionTo({}, {-6, 0, -16})));
    EXPECT_TRUE(arena.world.collision.isClear({6, 2.3F, 0}, {6, 2.3F, -16}));
    EXPECT_TRUE(botWins(arena));
    for (const Species species : {Species::Hound, Species::Gull}) {
        Arena hunt(worldOf({cliff}));
        spawnEnemy(hunt.state, species, {-6, 0, -16}, 0);
        EXPECT_LT(hunt.playUntil({}, 30, [&] { return hunt.player.health < 1; }), 30);
    }
}

TEST(Hound, KeepsOffACliffAndAShelfThatItCouldNotLeave) {
    for (const float shelf : {0.0F, 2.3F}) {
        Level level = levelOf({bank(65, 3), asTriangles(box({-9, -1, -3.4F}, {9, shelf, -2}))});
        level.extent = {{-9, -1, -9}, {9, 9, 9}};
        level.spawn.position = {0, 3, -8};
        Arena arena{World(level, findWalkable(level))};
        Enemy& hound = arena.post(Species::Hound, {-5, 3, -4});
        arena.tuning.hound.sight = 0.1F;
        hound.mind.untilPlan = 9;
        hound.mind.goal = {5, 0, 0};
        hound.mind.route = {.corners = {hound.mind.goal}, .count = 1};
        arena.play({}, 5 * kSecond);
        EXPECT_GT(hound.position.y, 3 - kStepHeight) << shelf;
        EXPECT_GT(hound.position.x, -2) << shelf;
    }
}

TEST(Routes, ThroughDistrictsAreAboutAsShortAsThroughEverySpot) {
    const World world = quarry();
    Navigation plain = world.paths.grid();
    plain.districtSize = 0;
    const auto lengthBy = [](const Paths& paths, vec3 feet, vec3 goal) {
        float length = 0;
        for (int leg = 0; leg < 500 && levelDistance(feet, goal) > 0.1F; ++leg) {
            const vec3 corner = paths.route(feet, goal).corners[0];
            EXPECT_TRUE(paths.isStraight(feet, corner));
            length += glm::distance(std::exchange(feet, corner), corner);
        }
        return length;
    };
    const vec3 foot = world.paths.spotNear({-10, 0, 15}, 1)->position;
    const vec3 top = world.paths.spotNear({10, 8, -15}, 1)->position;
    EXPECT_LT(lengthBy(world.paths, foot, top), 1.1F * lengthBy(Paths(plain), foot, top));
    EXPECT_LT(lengthBy(world.paths, top, foot), 1.1F * lengthBy(Paths(plain), top, foot));
}

TEST(Hound, LeansWithASlopeAndLungesUpIt) {
    Arena arena(worldOf({bank(20, 5)}));
    arena.player.position = {0, 3.1F, -10};
    Enemy& hound = arena.post(Species::Hound, {0, 1.6F, -6}, 0);
    arena.tuning.hound.speed = 0.5F;
    EXPECT_LT(arena.playUntil({}, 3, [&] { return hound.action == Action::Lunge; }), 3);
    EXPECT_NEAR(hound.pitch, radians(20), radians(1));
    arena.play({}, kSecond);
    EXPECT_LT(arena.player.health, 1);
}

TEST(Reach, NamesWhatIsInTheWay) {
    const auto relayAt = [](float height) {
        return std::vector<Marker>{{"far", "relay", {0, height, -9}}};
    };
    const auto wall = [](float low) {
        return owned(box({-20, low, -5}, {20, 9, -4}), "barrier 'north'");
    };
    EXPECT_EQ(complaintOf({wall(1.9F)}, relayAt(0)), "no error");
    EXPECT_CONTAINS(complaintOf({wall(0)}, relayAt(0)),
                    "a.toml:1: relay 'far' at [0.0, 0.0, -9.0] cannot be reached from the spawn: "
                    "barrier 'north' is in the way at [0.0, 0.0, -4.0]");
    EXPECT_CONTAINS(complaintOf({wall(1.5F)}, relayAt(0)),
                    "barrier 'north' leaves 1.50 m of headroom");
    EXPECT_EQ(complaintOf({bank(44, 3)}, relayAt(3)), "no error");
    EXPECT_CONTAINS(complaintOf({bank(55, 3)}, relayAt(3)),
                    "the bank slopes at 55 degrees at [0.0,");
    const auto deck = [](float height) {
        return owned(box({-20, 0, -20}, {20, height, -6}), "placement 'deck'");
    };
    EXPECT_EQ(complaintOf({deck(0.9F)}, relayAt(0.9F)), "no error");
    EXPECT_CONTAINS(complaintOf({deck(1.3F)}, relayAt(1.3F)),
                    "onto placement 'deck' at [0.0, 1.3, -6.0] is 1.30 m high");
    EXPECT_CONTAINS(complaintOf({deck(9)}, relayAt(0)), "placement 'deck' leaves no room");
    EXPECT_CONTAINS(complaintOf({}, relayAt(5)), "there is no floor");
    const Collider ramp =
        slopeCollider({{-1, 0, -4}, {1, 3, 0}}, translation({0, 0, 0.5F}), SurfaceType::Wood);
    EXPECT_CONTAINS(complaintOf({deck(3), ramp}, relayAt(3)), "is too wide to jump");
}

TEST(Reach, WarnsOfARelayFromWhichNoWayLeadsOn) {
    Level level = levelOf({box({-9, 0, -3}, {9, 3, 9})});
    level.extent = {{-9, -1, -9}, {9, 9, 9}};
    level.spawn.position.y = 3;
    level.markers = {{"pit", "relay", {0, 0, -6}}, {"gate", "exit", {0, 3, 6}}};
    std::vector<std::string> warnings;
    checkReach(level, findWalkable(level), {}, warnings);
    EXPECT_EQ(warnings,
              std::vector<std::string>{"no way leads from relay 'pit' back up to an exit"});
}

}  // namespace
}  // namespace salt::shooter::sim
