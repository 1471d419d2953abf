#include <gtest/gtest.h>

#include <set>

#include "common/core/json.hpp"
#include "common/math/transform.hpp"
#include "runtime/shooter/sim/anatomy.hpp"
#include "runtime/shooter/sim/bot.hpp"
#include "runtime/shooter/sim/mind.hpp"
#include "tests/runtime/shooter/sim/arena.hpp"
#include "tests/support/support.hpp"

namespace salt::shooter::sim {
namespace {

const Input kUse = pressing({Button::Use});

void disarm(Tuning& tuning) {
    tuning.hound.boltDamage = tuning.hound.ramDamage = tuning.gull.boltDamage = 0;
}

void alert(Arena& arena, Enemy& enemy) {
    engage({arena.world, arena.state, arena.events}, enemy);
}

/// Two relays, one of them at the spawn, an exit and a crate.
Mission smallMission() {
    return {.relays = {{.position = {0, 0, -1}, .radius = 1.5F}, {.position = {10, 0, 0}}},
            .exits = {{.position = {-10, 0, 10}}},
            .crates = {{.position = {5, 0, 5}}},
            .entrances = {{0, 0, 4}, {-15, 0, -15}, {15, 0, -15}},
            .waves = {{.hounds = 4, .gulls = 2, .atOnce = 4, .interval = 1, .radio = {0, 2}}},
            .lines = {{"A", "one"}, {"", "two"}}};
}

TEST(Machines, NoticeWhatIsAheadOrLoudAndNothingElse) {
    const auto awareness = [](float yaw, bool walled, const Input& input) {
        Arena arena(walled ? std::vector{box({-30, 0, -5}, {30, 9, -4})} : std::vector<Collider>{});
        arena.player.yaw = kPi;
        const Enemy& hound = arena.post(Species::Hound, {0, 0, -12}, yaw);
        arena.play(input, kSecond * 3 / 2);
        return hound.awareness;
    };
    EXPECT_EQ(awareness(kPi, false, {}), Awareness::Engage);
    EXPECT_EQ(awareness(0, false, {}), Awareness::Patrol);
    EXPECT_EQ(awareness(kPi, true, {}), Awareness::Patrol);
    EXPECT_EQ(awareness(0, true, pressing({Button::Fire})), Awareness::Investigate);
}

TEST(Machines, SearchForAPlayerWhomTheyHaveLostAndThenGoBack) {
    for (const Species species : {Species::Hound, Species::Gull}) {
        Arena arena(worldOf({box({-18, 0, 8}, {18, 40, 9})}));
        Enemy& enemy = arena.post(species, {0, 0, -14});
        alert(arena, enemy);
        arena.player.position.z = 14;
        EXPECT_LT(arena.playUntil({}, 10, [&] { return enemy.awareness == Awareness::Search; }),
                  10);
        EXPECT_LT(levelDistance(enemy.position, vec3(0)), 3);
        arena.play({}, 35 * kSecond);
        EXPECT_EQ(enemy.awareness, Awareness::Patrol);
        EXPECT_LT(levelDistance(enemy.position, {0, 0, -14}), 2);
    }
}

TEST(Machines, SignalEveryAttackAndOnlyAFewAttackAtOnce) {
    Arena arena(worldOf({}));
    disarm(arena.tuning);
    for (int index = 0; index < 10; ++index) {
        arena.post(index < 6 ? Species::Hound : Species::Gull, {index * 2 - 9, 0, -12});
    }
    std::array<std::uint32_t, kMostEnemies> warnedAt{};
    std::set<EventType> attacks;
    long most = 0;
    for (int tick = 0; tick < 40 * kSecond; ++tick) {
        arena.events.clear();
        arena.play({});
        most = std::max(most, std::ranges::count_if(arena.state.enemies, isAttacking));
        for (const Event& event : arena.events) {
            if (event.type == EventType::FireWarning || event.type == EventType::LungeWarning) {
                warnedAt[event.index] = arena.state.tick;
            } else if (event.type == EventType::EnemyShot || event.type == EventType::Lunge) {
                const float since =
                    static_cast<float>(arena.state.tick - warnedAt[event.index]) / kSecond;
                ASSERT_NEAR(since, 1, 0.32) << "seconds since the signal";
                attacks.insert(event.type);
            }
        }
    }
    EXPECT_EQ(most, 3);
    EXPECT_EQ(attacks.size(), 2U);
}

TEST(Machines, DieThenExplodeAndLeaveRoundsInTheWreck) {
    for (const Species species : {Species::Hound, Species::Gull}) {
        Arena arena;
        const Enemy& enemy = arena.post(species, {0, 0, -6}, 0);
        arena.playUntil(pressing({Button::Fire, Button::Aim}), 3, [&] {
            arena.lookAt(middleOf(enemy));
            return !enemy.isAlive();
        });
        EXPECT_EQ(enemy.action, Action::Dying);
        EXPECT_GT(arena.playUntil({}, 4, [&] { return enemy.action == Action::Wreck; }), 0.2F);
        EXPECT_EQ(arena.count(EventType::Explosion), 1);
        EXPECT_EQ(arena.state.score.kills, 1);
        const int reserve = arena.rifle.reserve;
        arena.player.position = flattened(enemy.position);
        arena.play({}, 5);
        EXPECT_EQ(arena.rifle.reserve - reserve, static_cast<int>(arena.tuning.rifle.salvage));
    }
}

TEST(Hound, FindsTheStairsToAPlayerWhoIsOutOfSightAbove) {
    std::vector<Collider> boxes = {box({-12, 2.8F, -16}, {12, 3, -6})};
    for (float tread = 1; tread <= 15; ++tread) {
        boxes.push_back(box({10, 0, -6}, {11.2F, tread * 0.2F, -6 + (16 - tread) * 0.28F}));
    }
    Arena arena(worldOf(boxes));
    arena.player.position = {-4, 3, -14};
    const Enemy& hound = *spawnEnemy(arena.state, Species::Hound, {-4, 0, -13}, 0);
    EXPECT_LT(arena.playUntil({}, 20, [&] { return arena.player.health < 1; }), 20);
    EXPECT_GE(hound.position.y, 3);
}

TEST(Hound, HidesWhenHitAndWorksRoundThePlayer) {
    Arena arena(worldOf({box({2, 0, -9}, {4, 2, -8})}));
    disarm(arena.tuning);
    Enemy& hound = arena.post(Species::Hound, {0, 0, -11});
    arena.play({}, 8);
    hurtEnemy({arena.world, arena.state, arena.events}, hound, {.points = 20});
    const auto isHidden = [&] {
        return !arena.world.collision.isClear(arena.player.eye(), middleOf(hound));
    };
    EXPECT_LT(arena.playUntil({}, 3, isHidden), 3);
    EXPECT_EQ(hound.mind.tactic, Tactic::Cover);
    EXPECT_LT(arena.playUntil({}, 40, [&] { return hound.position.z > 3; }), 40);
}

TEST(Hound, ALungeLandsOnOneWhoStandsAndMissesOneWhoStepsAside) {
    for (const float sidestep : {0.0F, 1.0F}) {
        Arena arena(worldOf({}));
        Enemy& hound = arena.post(Species::Hound, {0, 0, -4.5F});
        arena.tuning.hound.speed = 0.5F;
        arena.playUntil({}, 3, [&] { return hound.action == Action::Lunge; });
        ASSERT_EQ(hound.action, Action::Lunge);
        arena.play(pressing({}, {sidestep, 0}), kSecond);
        EXPECT_NEAR(arena.player.health, 1 - (1 - sidestep) * arena.tuning.hound.ramDamage / 100,
                    1e-4);
    }
}

TEST(Gull, CirclesThePlayerAndLeansIntoItsAcceleration) {
    Arena arena(worldOf({}));
    disarm(arena.tuning);
    Enemy& gull = arena.post(Species::Gull, {0, 0, -13});
    alert(arena, gull);
    float swept = 0;
    float agreement = 0;
    for (int tick = 0; tick < 30 * kSecond; ++tick) {
        const Enemy before = gull;
        arena.play({});
        swept += wrapAngle(anglesOf(gull.position).x - anglesOf(before.position).x);
        const vec3 up = orientation(gull.yaw, gull.pitch, gull.roll)[1];
        agreement +=
            glm::dot(unitOr(flattened(up)), unitOr(flattened(gull.velocity - before.velocity)));
    }
    EXPECT_GT(std::abs(swept), kTau);
    EXPECT_GT(agreement / (30 * kSecond), 0.4F);
    EXPECT_NEAR(levelDistance(gull.position, vec3(0)), arena.tuning.gull.range, 2);
    EXPECT_GT(gull.position.y, 3);
}

TEST(Gull, ItsBoltHitsOneWhoStandsAndMissesOneWhoMovesOnceItIsFired) {
    for (const float sidestep : {0.0F, 1.0F}) {
        Arena arena(worldOf({}));
        arena.tuning.gull.burst = 1;
        arena.post(Species::Gull, {0, 0, -13});
        arena.playUntil({}, 9, [&] { return arena.count(EventType::EnemyShot) > 0; });
        arena.play({}, kSecond / 4);
        arena.play(pressing({}, {sidestep, 0}), kSecond);
        EXPECT_EQ(arena.count(EventType::Hurt), sidestep == 0 ? 1 : 0);
    }
}

TEST(Gull, ComesInByTheDoor) {
    Arena arena(worldOf({box({-6, 0, -6.2F}, {6, 4, -6}), box({-6.2F, 0, -6}, {-6, 4, 6}),
                         box({6, 0, -6}, {6.2F, 4, 6}), box({-6, 0, 6}, {3, 4, 6.2F}),
                         box({4.3F, 0, 6}, {6, 4, 6.2F}), box({3, 2.2F, 6}, {4.3F, 4, 6.2F}),
                         box({-6, 4, -6}, {6, 4.2F, 6})}));
    arena.player.position = {-4, 0, 4};
    spawnEnemy(arena.state, Species::Gull, {0, 0, -14}, 0);
    EXPECT_LT(arena.playUntil({}, 30, [&] { return arena.player.health < 1; }), 30);
}

TEST(Mission, ACutTakesHoldingBringsAWaveFromAfarAndOnlyAllOfThemOpenTheExit) {
    Arena arena(worldOf({}, smallMission()));
    disarm(arena.tuning);
    const Progress& progress = arena.state.progress;
    const auto cut = [&] {
        const int before = progress.relaysCut.count();
        return arena.playUntil(kUse, 9, [&] { return progress.relaysCut.count() > before; });
    };
    arena.play(kUse, 3 * kSecond);
    arena.play({}, 3 * kSecond);
    EXPECT_NEAR(cut(), arena.tuning.player.cutTime, 0.05);
    arena.playUntil({}, 9, [&] { return arena.state.enemies[0].exists(); });
    EXPECT_GT(glm::length(arena.state.enemies[0].position), 20);
    arena.player.position = arena.world.mission.exits[0].position;
    arena.play({}, 15 * kSecond);
    EXPECT_EQ(std::ranges::count_if(arena.state.enemies, &Enemy::isAlive), 4);
    EXPECT_EQ(progress.houndsToCome + progress.gullsToCome, 2);
    EXPECT_EQ(arena.count(EventType::Radio), 2);
    EXPECT_EQ(progress.outcome, Outcome::Playing);

    arena.state.enemies = {};
    arena.player.position = arena.world.mission.relays[1].position;
    cut();
    arena.player.position = arena.world.mission.exits[0].position;
    arena.play({}, 2);
    EXPECT_EQ(progress.outcome, Outcome::Won);
    EXPECT_EQ(arena.count(EventType::Won), 1);
}

TEST(Mission, NoRelayIsCutThroughAWallAndACrateFillsOnce) {
    Arena arena(worldOf({box({-2, 0, -0.6F}, {2, 3, -0.5F})}, smallMission()));
    arena.play(kUse, 6 * kSecond);
    EXPECT_EQ(arena.state.progress.relaysCut.count(), 0);
    arena.player.position = arena.world.mission.crates[0].position;
    for (const float expected : {arena.tuning.rifle.mostReserve, 3.0F}) {
        arena.rifle.reserve = 3;
        arena.play({});
        EXPECT_EQ(arena.rifle.reserve, static_cast<int>(expected));
    }
}

TEST(Mission, StandingStillInAWaveKillsSoonerOnHarderAndARetryGoesBackToTheRelay) {
    Arena arena(worldOf({}, smallMission()));
    float last = 60;
    for (const Difficulty difficulty : {Difficulty::Easy, Difficulty::Normal, Difficulty::Hard}) {
        arena.state = startGame(arena.world, {difficulty});
        const float lasted = arena.playUntil(kUse, 60, [&] { return arena.player.health == 0; });
        EXPECT_LT(lasted, last);
        last = lasted;
        arena.play(pressing({Button::Fire}, kForward), kSecond);
        EXPECT_EQ(arena.state.progress.outcome, Outcome::Dead);
        EXPECT_EQ(arena.state.score.shots, 0);

        arena.play(pressing({Button::Retry}), 2);
        EXPECT_EQ(arena.player.position, arena.world.mission.relays[0].position);
        EXPECT_EQ(arena.player.health, 1);
        EXPECT_EQ(arena.state.progress.relaysCut.bits, 1U);
        EXPECT_EQ(arena.state.progress.houndsToCome, 4);
        EXPECT_EQ(arena.state.score.deaths, 1);
        EXPECT_EQ(arena.state.checkpoint.difficulty, difficulty);
    }
}

TEST(Mission, ANewBakeKeepsThePlayersPlaceOrLiftsThemOntoWhatIsThereNow) {
    Arena arena(worldOf({}, smallMission()));
    arena.play(kUse, 9 * kSecond);
    arena.play(pressing({}, {1, 0}), kSecond);
    EXPECT_EQ(carryOver(arena.world, arena.state, true).enemies[0].id, arena.state.enemies[0].id);
    const State moved = carryOver(World(levelOf({box({2, 0, -1}, {6, 1, 1})})), arena.state, false);
    EXPECT_EQ(flattened(moved.player.position), arena.player.position);
    EXPECT_GE(moved.player.position.y, 1);
    EXPECT_EQ(moved.progress.relaysCut.count(), 0) << "the new level has no relays";
}

TEST(Mission, ItsFileReadsBackTheSameAndRefusesALineThatIsNotThere) {
    Mission mission = smallMission();
    mission.patrols = {{Species::Gull, {{1, 2, 3}}, 1}};
    mission.tuning.gull.burst = 5;
    Value document = parseJson(toJson(toValue(mission)), "m.json");
    EXPECT_EQ(toJson(toValue(readMission(document))), toJson(document));
    EXPECT_EQ(readMission(document).tuning.gull.burst, 5);
    document.set("lines", Value::list());
    EXPECT_CONTAINS(test::errorOf([&] { readMission(document); }), "m.json");
}

TEST(Bot, KnowsNothingOfAMachineThatItCanNeitherSeeNorHear) {
    Arena arena(worldOf({box({-9, 0, -7}, {9, 5, -6})}, smallMission()));
    const auto inputsWith = [&](std::optional<vec3> hound) {
        Bot bot(arena.world);
        State state = arena.state;
        if (hound) {
            spawnEnemy(state, Species::Hound, *hound, 0);
        }
        Input input;
        for (int tick = 0; tick < kSecond; ++tick) {
            input = bot.nextInput(state);
            EXPECT_LT(glm::length(input.turn), radians(331) * kTickSeconds);
        }
        return input;
    };
    EXPECT_EQ(inputsWith(vec3(0, 0, -9)), inputsWith({})) << "behind a wall";
    EXPECT_EQ(inputsWith(vec3(0, 0, 15)), inputsWith({})) << "behind its back";
    EXPECT_NE(inputsWith(vec3(2, 0, -5)), inputsWith({}));
}

}  // namespace
}  // namespace salt::shooter::sim
