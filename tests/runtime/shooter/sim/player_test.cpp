#include "runtime/shooter/sim/player.hpp"

#include <gtest/gtest.h>

#include "common/math/transform.hpp"
#include "runtime/shooter/sim/anatomy.hpp"
#include "runtime/shooter/sim/movement.hpp"
#include "tests/runtime/shooter/sim/arena.hpp"

namespace salt::shooter::sim {
namespace {

const Input kFire = pressing({Button::Fire});

void steady(RifleTuning& rifle) {
    rifle.hipSpread = rifle.aimedSpread = rifle.bloom = rifle.recoil = 0;
}

std::vector<EventType> typesOf(const Events& events) {
    std::vector<EventType> types;
    for (const Event& event : events) {
        types.push_back(event.type);
    }
    return types;
}

TEST(Pool, SlowsAWaderByItsDepthAndShowsAShotAtItsSurface) {
    const auto flooded = [](float depth) {
        Level level = levelOf({});
        level.pools = {{.centre = {0, depth, 0}, .size = {60, 60}, .depth = 2}};
        return World(level);
    };
    const auto walked = [&](float depth, std::initializer_list<Button> buttons) {
        Arena arena(flooded(depth));
        arena.play(pressing(buttons, kForward), 3 * kSecond);
        return -arena.player.position.z;
    };
    const float dry = walked(-1, {});
    EXPECT_EQ(walked(0.05F, {}), dry);
    EXPECT_NEAR(walked(1, {}) / dry, 0.55F, 0.03F);
    EXPECT_EQ(walked(1, {Button::Sprint}), walked(1, {}));
    EXPECT_EQ(walked(3, {}), dry) << "the pool ends a metre over the floor";

    const RayHit hit = castInWorld(flooded(1), {0, 3, 0}, {0.8F, -0.6F, 0}, 99).value();
    EXPECT_EQ(hit.surface, SurfaceType::Water);
    EXPECT_NEAR(glm::distance(hit.position, {8.0F / 3, 1, 0}), 0, 1e-4F);
    EXPECT_NEAR(hit.distance, 5, 1e-4F);
}

TEST(Player, AFallHurtsByItsHeightAndHealthReturnsAfterADelay) {
    const auto healthAfter = [](float height, int ticks) {
        Arena arena;
        arena.player.position.y = height;
        arena.playUntil({}, 3, [&] { return arena.count(EventType::Land) > 0; });
        arena.play({}, ticks);
        return arena.player.health;
    };
    const PlayerTuning tuning;
    const float hurt = 1 - 4 * tuning.fallDamage / 100;
    const int delay = static_cast<int>(tuning.healDelay * kSecond);
    EXPECT_EQ(healthAfter(kHarmfulFall - 0.1F, 0), 1);
    EXPECT_NEAR(healthAfter(kHarmfulFall + 4, delay - 2), hurt, 1e-3);
    EXPECT_NEAR(healthAfter(kHarmfulFall + 4, delay + kSecond), hurt + tuning.healRate / 100, 0.01);
    EXPECT_EQ(healthAfter(15, delay + kSecond), 0);
}

TEST(Player, ALadderLeadsUpAWallAndBackDownUnhurt) {
    Arena arena({box({-3, 0, -30}, {3, 6, -2}),
                 box({-0.3F, 0, -2}, {0.3F, 6, -1.9F}, SurfaceType::Ladder)});
    arena.play(pressing({}, kForward), kSecond);
    const float held = arena.player.position.y;
    arena.play(kFire, kSecond);
    EXPECT_TRUE(arena.player.climbing);
    EXPECT_GT(held, 1);
    EXPECT_NEAR(arena.player.position.y, held, 1e-3);
    EXPECT_EQ(arena.count(EventType::Shot), 0) << "both hands are on the rungs";
    arena.play(pressing({}, kForward), 3 * kSecond);
    EXPECT_EQ(arena.player.position.y, 6);
    EXPECT_LT(arena.player.position.z, -3);
    arena.playUntil(pressing({}, kForward * -0.5F), 20,
                    [&] { return arena.player.position.y == 0; });
    EXPECT_EQ(arena.player.position.y, 0);
    EXPECT_EQ(arena.player.health, 1);
}

TEST(Player, TheSeaPutsThePlayerBackOnLandAndNeverKills) {
    Level level = levelOf({});
    level.colliders = {box({-40, -5, -6}, {40, 0, 40})};
    level.sea = Sea{.level = -2};
    Arena arena{World(level)};
    arena.tuning.player.healRate = 0;
    arena.player.health = 0.05F;
    arena.playUntil(pressing({}, kForward), 6, [&] { return arena.count(EventType::Rescue) > 0; });
    EXPECT_EQ(arena.count(EventType::Splash), 1);
    EXPECT_EQ(arena.player.position.y, 0);
    EXPECT_NEAR(arena.player.position.z, -4.4, 0.7);
    EXPECT_GT(lookDirection(arena.player.yaw).z, 0.9F) << "facing inland";
    EXPECT_NEAR(arena.player.health, 0.01, 1e-4);
}

TEST(Rifle, FiresAtItsRateAndATapFiresOnceEvenFromASprint) {
    Arena arena;
    arena.rifle.magazine = 500;
    arena.play(kFire, 10 * kSecond);
    EXPECT_NEAR(arena.state.score.shots, arena.tuning.rifle.roundsPerMinute / 6, 1);
    for (const Input& before : {Input{}, pressing({Button::Sprint}, kForward)}) {
        arena.play(before, kSecond);
        arena.events.clear();
        arena.play(pressing({Button::Fire}, before.move));
        arena.play(before, kSecond);
        EXPECT_EQ(arena.count(EventType::Shot), 1);
    }
}

TEST(Rifle, ReloadsKeepEveryRoundAndOnlyAnEmptyOneReleasesTheBolt) {
    using enum EventType;
    Arena arena;
    const auto reload = [&](int magazine, int reserve, const Input& input) {
        arena.events.clear();
        arena.rifle = {.magazine = magazine, .reserve = reserve};
        arena.play(input);
        return arena.playUntil({}, 5, [&] { return arena.rifle.handling == Handling::Ready; });
    };
    EXPECT_NEAR(reload(12, 100, pressing({Button::Reload})), arena.tuning.rifle.reloadTime, 0.03);
    EXPECT_EQ(typesOf(arena.events), std::vector({MagazineOut, MagazineIn}));
    EXPECT_EQ(std::pair(arena.rifle.magazine, arena.rifle.reserve), std::pair(30, 82));
    EXPECT_NEAR(reload(0, 7, {}), arena.tuning.rifle.emptyReloadTime, 0.03);
    EXPECT_EQ(typesOf(arena.events), std::vector({MagazineOut, MagazineIn, BoltRelease}));
    EXPECT_EQ(std::pair(arena.rifle.magazine, arena.rifle.reserve), std::pair(7, 0));
    reload(0, 0, kFire);
    EXPECT_EQ(typesOf(arena.events), std::vector({DryFire}));
    EXPECT_EQ(reload(30, 100, pressing({Button::Reload})), 0);
}

TEST(Rifle, RecoilClimbsAndSettlesButNotPastWhereThePlayerPulledIt) {
    Arena arena;
    arena.play(kFire, kSecond);
    EXPECT_NEAR(arena.player.pitch, radians(11 * arena.tuning.rifle.recoil), radians(0.6F));
    arena.play({.turn = {0, -arena.player.pitch / 2}});
    arena.play({}, 2 * kSecond);
    EXPECT_NEAR(arena.player.pitch, 0, 1e-3);
}

TEST(Rifle, BulletsFillTheConeThatTheStateShowsAndTheSightNarrowsIt) {
    const auto widest = [](const Input& input) {
        Arena arena;
        arena.tuning.rifle.recoil = 0;
        arena.rifle = {.magazine = 300, .aim = input.buttons.has(Button::Aim) ? 1.0F : 0.0F};
        float most = 0;
        for (int tick = 0; tick < 15 * kSecond; ++tick) {
            arena.events.clear();
            arena.play(input);
            if (arena.count(EventType::Shot) > 0) {
                const float stray = glm::length(vec2(arena.events.front().direction));
                EXPECT_LE(stray, arena.rifle.spread);
                most = std::max(most, stray);
            }
        }
        EXPECT_GT(most, 0.8F * arena.rifle.spread);
        return most;
    };
    EXPECT_LT(widest(pressing({Button::Fire, Button::Aim})), widest(kFire) / 4);
}

TEST(Rifle, TheEyeIsWeakAndBulletsPassChainLinkButNotAWall) {
    const auto pointsDealt = [](SurfaceType screen, bool atEye) {
        Arena arena({box({-3, 0, -3.1F}, {3, 3, -3}, screen)});
        steady(arena.tuning.rifle);
        const Enemy& hound = arena.post(Species::Hound, {0, 0, -9}, atEye ? kPi : kPi / 2);
        arena.lookAt(atEye ? eyeOf(hound) : middleOf(hound));
        arena.play(kFire);
        EXPECT_EQ(arena.count(EventType::Impact), 1 - arena.state.score.hits);
        return (1 - hound.health) * arena.tuning.hound.health;
    };
    const RifleTuning rifle;
    EXPECT_NEAR(pointsDealt(SurfaceType::ChainLink, false), rifle.damage, 1e-3);
    EXPECT_NEAR(pointsDealt(SurfaceType::ChainLink, true), rifle.damage * rifle.weakPointFactor,
                1e-3);
    EXPECT_EQ(pointsDealt(SurfaceType::Metal, true), 0);
}

TEST(Rifle, AStrikeBreaksOffAReloadAndThrowsBackOnlyWhatIsAhead) {
    Arena arena;
    const Enemy& ahead = arena.post(Species::Hound, {0, 0, -1.7F});
    const Enemy& behind = arena.post(Species::Hound, {0, 0, 1.6F});
    arena.rifle.magazine = 5;
    arena.play(pressing({Button::Reload}));
    arena.play(pressing({Button::Melee}), kSecond * 3 / 4);
    EXPECT_NEAR(ahead.health, 1 - arena.tuning.rifle.meleeDamage / arena.tuning.hound.health, 1e-4);
    EXPECT_EQ(ahead.action, Action::Stagger);
    EXPECT_LT(ahead.position.z, -2.2F);
    EXPECT_EQ(behind.health, 1);
    EXPECT_EQ(arena.rifle.magazine, 5);
}

TEST(Hits, EachShapeAgreesWithMarchingAlongTheRay) {
    constexpr float kStride = 0.004F;
    Random random(3);
    int hits = 0;
    const auto check = [&](const auto& shape, const auto& contains) {
        const vec3 origin = random.direction() * 2.0F;
        const vec3 direction = glm::normalize(random.inBox(vec3(-0.5F), vec3(0.5F)) - origin);
        float marched = 0;
        while (marched < 4 && !contains(origin + direction * marched)) {
            marched += kStride;
        }
        hits += marched < 4 ? 1 : 0;
        EXPECT_NEAR(intersect(shape, origin, direction).value_or(4), marched, 2 * kStride);
    };
    for (int trial = 0; trial < 60; ++trial) {
        const vec3 a = random.inBox(vec3(-0.4F), vec3(0.4F));
        const vec3 b = random.inBox(vec3(-0.4F), vec3(0.4F));
        const vec3 radii = random.inBox(vec3(0.2F), vec3(0.7F));
        check(Sphere{a, radii.x}, [&](vec3 p) { return glm::distance(p, a) < radii.x; });
        check(Ellipsoid{a, radii}, [&](vec3 p) { return glm::length((p - a) / radii) < 1; });
        check(Capsule{a, b, radii.y / 2}, [&](vec3 p) {
            const float along = glm::dot(p - a, b - a) / glm::dot(b - a, b - a);
            return glm::distance(p, glm::mix(a, b, std::clamp(along, 0.0F, 1.0F))) < radii.y / 2;
        });
    }
    EXPECT_GT(hits, 50);
}

}  // namespace
}  // namespace salt::shooter::sim
