// Fair skies and pools, on stages whose picture can be worked out by hand.
#include <gtest/gtest.h>

#include <cmath>

#include "tests/runtime/engine/render/stage.hpp"

namespace salt::inline engine::render {
namespace {

TEST(FairSky, WhatLiesBeyondTheExtentCastsAndTakesShadows) {
    Stage stage;
    stage.sky.fair = true;
    stage.sky.sunDirection = glm::normalize(vec3(-1, 1, 0));
    stage.add({{-200, -1, -200}, {200, 0, 200}}, matt(vec3(0.5F)), NodeRole::Backdrop);
    stage.add({{-12, 0, -110}, {-10, 20, -90}}, matt(vec3(0.5F)), NodeRole::Backdrop);
    stage.frame.view = {.position = {5, 50, -100}, .pitch = -kPi / 2};
    stage.open(Quality::Low);
    stage.draw();
    EXPECT_LT(stage.radianceToward({0, 0, -100}).g, 0.01F);
    for (const vec3 lit : {vec3(16, 0, -100), vec3(0, 0, -120), vec3(-25, 0, -80)}) {
        EXPECT_NEAR(stage.radianceToward(lit).g, 0.5F * std::sqrt(0.5F), 0.02F);
    }
}

TEST(Pool, ItsBedFadesWithDepthItMirrorsTheBankAndTheEyeCanGoUnder) {
    constexpr vec3 kGreen(0, 0.65F * 0.5F, 0);  // what the surface lets out of the colour
    Stage stage;
    stage.sky.sunColour = vec3(0);
    stage.sky.ambient = vec3(1);
    stage.addFloor(matt(vec3(0.8F)));
    stage.add({{-3, 0, -12}, {-1, 1.9F, 12}}, matt(vec3(0.8F)));
    stage.add({{-5, 0, -12}, {-3, 2.2F, 12}}, matt(vec3(0.8F)));
    Material lamp = matt(vec3(0));
    lamp.emission = {0, 0, 20};
    stage.add({{2, 0, -11}, {5, 6, -10}}, lamp);
    stage.level.pools = {{.centre = {0, 2, 0},
                          .size = {22, 14},
                          .yaw = kPi / 2,
                          .depth = 2,
                          .colour = {0, 0.5F, 0},
                          .clarity = 1}};
    stage.frame.view = {.position = {0, 12, 0}, .pitch = -kPi / 2};
    stage.open(Quality::Low);
    stage.draw();
    // The surface mirrors 3% of the sky. A tenth of the clarity passes exp(-0.3) of the water's own
    // hue, and exp(-0.69) of the others.
    const auto seen = [](vec3 below) { return glm::mix(below, vec3(1), 0.03F); };
    const vec3 passed = glm::exp(vec3(-0.69F, -0.3F, -0.69F));
    EXPECT_LT(glm::distance(stage.radianceToward({2, 2, 0}), seen(kGreen)), 0.02F);
    EXPECT_LT(glm::distance(stage.radianceToward({-2, 2, 0}),
                            seen(0.8F * passed + kGreen * (1 - passed.g))),
              0.03F);
    for (const vec3 dry : {vec3(-4, 2.2F, 0), vec3(7.2F, 2, 0)}) {
        EXPECT_LT(glm::distance(stage.radianceToward(dry), vec3(0.8F)), 0.03F);
    }

    // From 1 m up and 16 m away, a point 3 m up the bank shows a quarter of the way there.
    stage.frame.view = {.position = {3.5F, 3, 6}};
    stage.draw();
    const float fresnel = 0.03F + 0.97F * std::pow(1 - 1 / std::sqrt(17.0F), 4.0F);
    EXPECT_NEAR(stage.radianceToward({3.5F, 2, 2}).b, 20 * fresnel, 1);
    EXPECT_NEAR(stage.radianceToward({5, 2, 2}).b, fresnel, 0.06F);

    stage.frame.view = {.position = {3.5F, 1, 6}};
    stage.draw();
    EXPECT_LT(glm::distance(stage.radianceToward({3.5F, 1, -10}), kGreen), 0.02F);
}

}  // namespace
}  // namespace salt::inline engine::render
