#include <gtest/gtest.h>

#include "runtime/shooter/sim/anatomy.hpp"
#include "runtime/shooter/view/actors/machines.hpp"
#include "tests/runtime/shooter/sim/arena.hpp"
#include "tests/runtime/shooter/view/fixtures.hpp"

namespace salt::shooter::view::actors {
namespace {

using sim::Action;
using sim::kTickSeconds;

vec3 pawOf(const Leg& leg, const LegPose& pose) {
    return transformPoint(pose.shin, {0, -leg.shin, 0});
}

TEST(LegIk, ReachesWhereAnyJointAnglesPutTheFoot) {
    Random random(3);
    for (int round = 0; round < 500; ++round) {
        const float side = round % 2 == 0 ? 1 : -1;
        const Leg leg{
            {0.15F * side, -0.06F, 0.4F}, 0.1F * side, 0.37F, 0.39F, round % 4 < 2 ? 1.0F : -1.0F};
        const vec3 angles =
            random.inBox({-0.7F, -0.9F, 0.2F}, {0.7F, 0.9F, 2.4F});  // roll, swing, fold
        const mat4 thigh = translation(leg.hip) * rotation({0, 0, 1}, angles.x) *
                           translation({leg.out, 0, 0}) *
                           rotation({1, 0, 0}, angles.y + leg.knee * angles.z / 2);
        const mat4 shin =
            thigh * translation({0, -leg.thigh, 0}) * rotation({1, 0, 0}, -leg.knee * angles.z);
        const LegPose solved = solveLeg(leg, transformPoint(shin, {0, -leg.shin, 0}));
        ASSERT_LT(gap(solved.thigh, thigh), 1e-3F) << round;
        ASSERT_LT(gap(solved.shin, shin), 1e-3F) << round;
    }
}

TEST(LegIk, StretchesTowardWhatItCannotReach) {
    const Leg leg{.out = 0.1F, .thigh = 0.3F, .shin = 0.4F};
    EXPECT_LT(glm::distance(pawOf(leg, solveLeg(leg, {0.1F, -3, 4})), vec3(0.1F, -0.42F, 0.56F)),
              1e-3F);
    EXPECT_LT(glm::length(pawOf(leg, solveLeg(leg, vec3(0)))), 0.2F);
}

/// Watches the paws of the posed model, not the gait's own idea of them.
class Tracker {
  public:
    explicit Tracker(const Collision& ground) : ground_(ground) {}

    void watch(const sim::Enemy& enemy, float seconds) {
        hound.update(enemy, ground_, seconds, frames++ == 0);
        int leg = 0;
        for (const char* name :
             {"front_left_foot", "front_right_foot", "hind_left_foot", "hind_right_foot"}) {
            const vec3 paw = enemy.position + vec3(hound.pose()[rig.node(name)][3]);
            const bool planted = hound.gait().isPlanted(leg);
            if (planted) {
                const auto floor = ground_.cast(paw, {0, -1, 0}, 1, Ray::Body);
                hover = std::max(hover, std::abs((floor ? floor->distance : 1) -
                                                 hound.gait().legs()[leg].home.y));
                miss = std::max(miss, glm::distance(paw, hound.gait().foot(leg)));
                slide = std::max(slide, planted_[leg] ? glm::distance(paw, paws_[leg]) : 0);
            }
            steps += planted_[leg] && !planted ? 1 : 0;
            plantedFrames += planted ? 1 : 0;
            paws_[leg] = paw;
            planted_[leg++] = planted;
        }
    }
    float plantedShare() const {
        return static_cast<float>(plantedFrames) / static_cast<float>(4 * frames);
    }

    Rig rig = rigOf("hound");
    Hound hound{rig};
    float slide = 0;  ///< these three are the worst seen, in metres
    float hover = 0;
    float miss = 0;
    int steps = 0;
    int frames = 0;
    int plantedFrames = 0;

  private:
    const Collision& ground_;
    std::array<vec3, 4> paws_{};
    std::array<bool, 4> planted_{};
};

Collision levelGround() {
    return Collision({sim::box({-50, -1, -50}, {50, 0, 50})});
}

TEST(HoundGait, StandsAsItWasModelledAndDoesNotFidget) {
    const Collision ground = levelGround();
    Tracker tracker(ground);
    for (int frame = 0; frame < 120; ++frame) {
        tracker.watch({.id = 1}, kTickSeconds);
    }
    EXPECT_EQ(tracker.steps, 0);
    for (int node = 0; node < std::ssize(tracker.hound.pose().matrices()); ++node) {
        EXPECT_LT(gap(tracker.hound.pose()[node], tracker.rig.rest(node)), 1e-3F) << node;
    }
}

TEST(HoundGait, TrotsWithoutSlidingAtAnySpeedAndFrameRate) {
    const Collision ground = levelGround();
    for (const float speed : {0.5F, 1.6F, 5.0F, 6.25F}) {
        for (const int rate : {4, 30, 240}) {
            SCOPED_TRACE(std::to_string(speed) + " m/s at " + std::to_string(rate));
            Tracker tracker(ground);
            sim::Enemy enemy{.id = 1};
            const float seconds = 1 / static_cast<float>(rate);
            for (int frame = 0; frame < 4 * rate; ++frame) {
                enemy.yaw += 0.6F * seconds;
                enemy.position += lookDirection(enemy.yaw) * (speed * seconds);
                tracker.watch(enemy, seconds);
            }
            EXPECT_LT(tracker.hover, 1e-3F);
            EXPECT_LT(tracker.miss, 1e-3F);
            EXPECT_GT(tracker.plantedShare(), 0.4F);
            // A whole step fits between two frames of the slowest rate.
            EXPECT_TRUE(rate == 4 || tracker.slide < 1e-3F) << tracker.slide;
        }
    }
}

TEST(HoundGait, TiltsWithTheGroundUnderItsFeet) {
    constexpr float kKerb = 0.2F;
    const Collision ground(
        {sim::box({-9, -1, -9}, {9, 0, 9}), sim::box({-9, 0, -9}, {9, kKerb, 0})});
    Tracker tracker(ground);
    tracker.watch({.id = 1, .position = {0, kKerb, 0}}, kTickSeconds);
    const Legs& legs = tracker.hound.gait().legs();
    const vec3 ahead = -tracker.hound.gait().body()[2];
    EXPECT_NEAR(ahead.y / -ahead.z, kKerb / (legs[2].home.z - legs[0].home.z), 1e-3F);
    EXPECT_LT(tracker.hover, 1e-3F);
}

TEST(HoundGait, KeepsItsFeetInARealChaseUpstairs) {
    std::vector<Collider> boxes = {sim::box({-3, 0, -3}, {3, 2, 15}),
                                   sim::box({-3, 2, 10}, {1, 5, 11})};
    for (int stair = 1; stair < 10; ++stair) {
        const auto down = static_cast<float>(stair);
        boxes.push_back(sim::box({-1, 0, -3 - 0.28F * down}, {1, 2 - 0.2F * down, -3}));
    }
    sim::Arena arena(sim::worldOf(boxes));
    arena.player.position = {-2, 2, 13};
    sim::Enemy& enemy = arena.post(Species::Hound, {0, 0, -12});
    Tracker tracker(arena.world.collision);
    float highest = 0;
    for (int tick = 0; tick < 30 * sim::kSecond; ++tick) {
        arena.player.health = 1;
        enemy.awareness = sim::Awareness::Engage;
        enemy.mind.target = arena.player.position;
        enemy.mind.sinceContact = 0;
        arena.play({});
        tracker.watch(enemy, kTickSeconds);
        highest = std::max(highest, enemy.grounded ? enemy.position.y : 0);
    }
    EXPECT_GT(highest, 1.9F);
    EXPECT_GT(tracker.steps, 100);
    EXPECT_LT(tracker.slide, 1e-3F);
    EXPECT_GT(tracker.plantedShare(), 0.4F);
}

TEST(Machines, TheEyeStaysOnTheWeakPointAsItPreparesToAttack) {
    const Collision ground = levelGround();
    for (const Action action : {Action::Move, Action::Charge, Action::Coil}) {
        Tracker tracker(ground);
        const sim::Enemy enemy{.id = 1,
                               .position = {3, 0, 4},
                               .yaw = 1,
                               .gaze = lookDirection(1, 0.1F),
                               .action = action,
                               .actionTime = 0.7F,
                               .actionLength = 0.7F};
        tracker.watch(enemy, kTickSeconds);
        EXPECT_LT(glm::distance(vec3(tracker.hound.eye()[3]), sim::eyeOf(enemy)),
                  sim::kHoundAnatomy.eye.radius);
        EXPECT_LT(glm::distance(-vec3(tracker.hound.muzzle()[2]), enemy.gaze), 1e-3F);
    }
}

TEST(Machines, AGullBanksLosesItsPlatesAndStopsItsRotors) {
    const Rig rig = rigOf("gull");
    Gull gull(rig);
    sim::Enemy enemy{.id = 4, .species = Species::Gull, .position = {0, 4, 0}, .roll = 0.4F};
    gull.update(enemy, kTickSeconds, true);
    const vec3 span = gull.rotor(1)[3] - gull.rotor(0)[3];
    EXPECT_NEAR(std::atan2(span.y, span.x), 0.4F, 0.02F);
    EXPECT_EQ(gull.blur(), 1);
    EXPECT_NE(gull.pose()[rig.node("plate_0")], mat4(0));

    enemy.health = 0.5F;
    gull.update(enemy, kTickSeconds, false);
    EXPECT_EQ(gull.pose()[rig.node("plate_0")], mat4(0));
    EXPECT_NE(gull.pose()[rig.node("plate_2")], mat4(0));

    enemy.health = 0;
    enemy.action = Action::Wreck;
    gull.update(enemy, kTickSeconds, false);
    EXPECT_EQ(gull.blur(), 0);
    EXPECT_NE(gull.pose()[rig.node("rotor_1")], mat4(0));
}

}  // namespace
}  // namespace salt::shooter::view::actors
