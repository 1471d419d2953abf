#include "runtime/engine/render/governor.hpp"

#include <gtest/gtest.h>

#include <cmath>

#include "common/math/random.hpp"

namespace salt::inline engine::render {
namespace {

constexpr float kBudget = 1 / 60.0F;

/// A frame's work goes with its pixels, and by `presetStep` with each preset.
struct Machine {
    float secondsAtHigh = 0;
    float presetStep = 2;
    float noise = 0;
    float budget = kBudget;

    float work(const Governor& governor) const {
        const auto steps = static_cast<float>(static_cast<int>(governor.preset()) - 2);
        return secondsAtHigh * std::pow(presetStep, steps) * governor.renderScale() *
               governor.renderScale();
    }
};

struct Changes {
    int all = 0;
    int ofPreset = 0;
};

Changes play(Governor& governor, const Machine& machine, float seconds) {
    Random random(7);
    Changes changes;
    for (double time = 0; time < seconds;) {
        const float work = machine.work(governor) * (1 + machine.noise * random.range(-1.0F, 1.0F));
        const Quality before = governor.preset();
        changes.all += governor.observe(work, machine.budget) ? 1 : 0;
        changes.ofPreset += governor.preset() != before ? 1 : 0;
        time += std::max(work, machine.budget);
    }
    EXPECT_GE(governor.renderScale(), 0.6F);
    EXPECT_LE(governor.renderScale(), 1);
    return changes;
}

Governor settledOn(const Machine& machine) {
    Governor governor(Quality::High);
    play(governor, machine, 300);
    return governor;
}

TEST(Governor, SettlesOnTheScaleThatFitsAndDropsThePresetAtItsFloor) {
    EXPECT_EQ(settledOn({0.004F}).renderScale(), 1);
    EXPECT_EQ(settledOn({0.030F}).preset(), Quality::High);
    EXPECT_NEAR(settledOn({0.030F}).renderScale(), std::sqrt(kBudget / 0.030F), 0.06F);
    EXPECT_EQ(settledOn({0.070F}).preset(), Quality::Medium);
    EXPECT_EQ(settledOn({2}).preset(), Quality::Low);
}

TEST(Governor, ForgivesOneStall) {
    Governor governor(Quality::High);
    for (int frame = 0; frame < 300; ++frame) {
        EXPECT_FALSE(governor.observe(frame == 100 ? 3 : 0.95F * kBudget, kBudget));
    }
}

TEST(Governor, KeepsWhatASlowDisplayHasTimeFor) {
    for (const float hertz : {50.0F, 30.0F}) {
        Governor governor(Quality::High);
        EXPECT_EQ(play(governor, {.secondsAtHigh = 0.95F / hertz, .budget = 1 / hertz}, 60).all, 0);
    }
}

TEST(Governor, ClimbsBackToItsFirstPresetWhenThereIsRoomAgain) {
    for (const Quality first : {Quality::Medium, Quality::High}) {
        Governor governor(first);
        play(governor, {0.5F}, 30);
        ASSERT_EQ(governor.preset(), Quality::Low);
        play(governor, {0.008F}, 30);
        EXPECT_EQ(governor.preset(), first);
        EXPECT_EQ(governor.renderScale(), 1);
        EXPECT_EQ(play(governor, {0.001F}, 600).all, 0);
    }
}

TEST(Governor, ComesToRestOnAnyMachineWithinItsBudget) {
    Random random(1);
    for (int trial = 0; trial < 60; ++trial) {
        const Machine machine{random.range(0.005F, 0.1F), random.range(1.6F, 4.0F), 0.3F};
        Governor governor(Quality::High);
        play(governor, machine, 120);
        const Changes later = play(governor, machine, 300);
        // Noise may yet tip a machine on the edge over it, but not there and back.
        EXPECT_LE(later.ofPreset, 1) << trial;
        EXPECT_LE(later.all, 3) << trial;
        EXPECT_LE(machine.work(governor), kBudget) << trial;
    }
}

TEST(Governor, TriesAPresetThatDoesNotFitEverMoreRarely) {
    const Machine cliff{.secondsAtHigh = 0.06F, .presetStep = 10};
    Governor governor(Quality::High);
    EXPECT_GT(play(governor, cliff, 300).ofPreset, 1);
    EXPECT_LE(play(governor, cliff, 3600).ofPreset, 4);
    EXPECT_EQ(governor.preset(), Quality::Medium);
}

}  // namespace
}  // namespace salt::inline engine::render
