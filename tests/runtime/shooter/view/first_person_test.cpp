#include <gtest/gtest.h>

#include "runtime/shooter/view/actors/first_person.hpp"
#include "tests/runtime/shooter/sim/arena.hpp"
#include "tests/runtime/shooter/view/fixtures.hpp"

namespace salt::shooter::view::actors {
namespace {

using sim::Button;
using sim::kTickSeconds;

TEST(Springs, FollowTheirEquationWhateverTheFrameLength) {
    const Springs start{.frequency = 34, .damping = 0.3F, .value = vec3(0.2F), .velocity = vec3(5)};
    double value = 0.2;
    double velocity = 5;
    for (int step = 0; step < 200000; ++step) {
        velocity += (-34.0 * 34 * (value - 1) - 2 * 0.3 * 34 * velocity) * 1e-6;
        value += velocity * 1e-6;
    }
    for (const int frames : {1, 3, 48}) {
        Springs springs = start;
        for (int frame = 0; frame < frames; ++frame) {
            springs.advance(0.2F / static_cast<float>(frames), vec3(1));
        }
        EXPECT_NEAR(springs.value.x, value, 1e-4) << frames;
        EXPECT_NEAR(springs.velocity.x, velocity, 2e-3) << frames;
    }
    Springs stalled = start;
    stalled.advance(3600);
    EXPECT_EQ(stalled.value, vec3(0));
}

struct Shooter : sim::Arena {
    void frame(const sim::Input& input, int ticks = 1) {
        events.clear();
        play(input, ticks);
        held.update(state, events, kTickSeconds * static_cast<float>(ticks));
    }
    void hold(const sim::Input& input, int frames) {
        for (int at = 0; at < frames; ++at) {
            frame(input);
        }
    }

    Rig rifleRig = rigOf("rifle");
    Rig handsRig = rigOf("hands");
    FirstPerson held{rifleRig, handsRig};
};

TEST(FirstPerson, AimingPutsTheSightOnTheLineOfFire) {
    Shooter shooter;
    shooter.hold(sim::pressing({Button::Aim, Button::Fire}), 60);
    shooter.hold(sim::pressing({Button::Aim}), 60);
    EXPECT_LT(glm::length(vec2(shooter.held.sight()[3])), 0.0005F);
    EXPECT_LT(glm::length(vec2(shooter.held.muzzle()[2])), radians(0.05F));
}

TEST(FirstPerson, AShotKicksCyclesTheBoltAndCurlsTheFinger) {
    Shooter shooter;
    const int bolt = shooter.rifleRig.node("bolt");
    const int fingertip = shooter.handsRig.node("trigger_finger_2");
    const vec3 trigger =
        shooter.rifleRig.restPosition(shooter.rifleRig.node("trigger")) - vec3(0, 0.018F, 0);
    const auto reach = [&] {
        return glm::distance(transformPoint(shooter.held.hands()[fingertip], {0, 0, -0.01F}),
                             trigger);
    };
    shooter.hold({}, 10);
    const float restingZ = shooter.held.transform()[3].z;
    EXPECT_GT(reach(), 0.03F);
    shooter.hold(sim::pressing({Button::Fire}), 3);
    EXPECT_GT(shooter.held.transform()[3].z, restingZ + 0.01F);
    EXPECT_GT(shooter.held.rifle()[bolt][3].z, shooter.rifleRig.restPosition(bolt).z + 0.04F);
    EXPECT_LT(reach(), 0.02F);
    shooter.hold({}, 60);
    EXPECT_NEAR(shooter.held.transform()[3].z, restingZ, 1e-3F);
    EXPECT_LT(gap(shooter.held.rifle()[bolt], shooter.rifleRig.rest(bolt)), 1e-6F);
}

TEST(FirstPerson, TheKickShowsAtFiveFramesASecond) {
    Shooter shooter;
    shooter.hold({}, 10);
    const float restingZ = shooter.held.transform()[3].z;
    shooter.frame(sim::pressing({Button::Fire}), 12);
    EXPECT_NEAR(shooter.held.transform()[3].z - restingZ, 0.02F, 0.01F);
}

TEST(FirstPerson, TheCutterIsOutOnlyWhileCuttingAndShowsTheProgress) {
    Shooter shooter;
    const int bar = shooter.handsRig.node("cutter_bar");
    shooter.frame({});
    EXPECT_EQ(shooter.held.hands()[bar], mat4(0));
    shooter.state.held.set(Button::Use);
    shooter.state.progress = {.relayInReach = 0, .cutting = 0.4F};
    shooter.held.update(shooter.state, {}, 1);
    EXPECT_NEAR(glm::length(shooter.held.hands()[bar][0]), 0.4F, 1e-4F);
}

TEST(FirstPerson, AReloadKeepsTimeWithItsEvents) {
    for (const int rounds : {0, 7}) {
        Shooter shooter;
        const int magazine = shooter.rifleRig.node("magazine");
        const int hand = shooter.handsRig.node("left_hand");
        const vec3 hold = shooter.rifleRig.restPosition(shooter.rifleRig.node("magazine_hold"));
        shooter.rifle.magazine = rounds;
        shooter.frame(sim::pressing({Button::Reload}));
        float furthest = 0;
        int heard = 0;
        while (shooter.rifle.handling != sim::Handling::Ready) {
            shooter.frame({});
            const float out = glm::distance(vec3(shooter.held.rifle()[magazine][3]),
                                            shooter.rifleRig.restPosition(magazine));
            furthest = std::max(furthest, out);
            if (shooter.count(sim::EventType::MagazineOut) +
                    shooter.count(sim::EventType::MagazineIn) >
                0) {
                ++heard;
                EXPECT_LT(out, 0.02F);
                EXPECT_LT(glm::distance(vec3(shooter.held.hands()[hand][3]), hold), 0.02F);
            }
        }
        EXPECT_EQ(heard, 2);
        EXPECT_GT(furthest, 0.3F);
        EXPECT_LT(gap(shooter.held.hands()[hand], shooter.handsRig.rest(hand)), 1e-3F);
    }
}

TEST(FirstPerson, AStrikeThatBreaksOffAReloadDoesNotJerkTheHand) {
    Shooter shooter;
    const int hand = shooter.handsRig.node("left_hand");
    shooter.rifle.magazine = 3;
    shooter.hold(sim::pressing({Button::Reload}), 45);
    const vec3 before = shooter.held.hands()[hand][3];
    const float away = glm::distance(before, shooter.handsRig.restPosition(hand));
    shooter.frame(sim::pressing({Button::Melee}));
    EXPECT_GT(away, 0.3F);
    EXPECT_LT(glm::distance(vec3(shooter.held.hands()[hand][3]), before), away / 3);
}

TEST(FirstPerson, StaysInHandThroughAnyInputAndAnyFrameLength) {
    Shooter shooter;
    Random random(5);
    for (int frame = 0; frame < 3000; ++frame) {
        sim::Input input{.buttons = sim::Buttons(static_cast<std::uint16_t>(random.below(256)))};
        input.move = random.inBox(vec3(-1), vec3(1));
        input.turn = random.inBox(vec3(-0.2F), vec3(0.2F));
        shooter.rifle.reserve = 90;
        shooter.frame(input, random.chance(0.2F) ? 1 + random.below(60) : 1);
        ASSERT_LT(glm::length(vec3(shooter.held.transform()[3])), 0.8F) << frame;
    }
}

}  // namespace
}  // namespace salt::shooter::view::actors
