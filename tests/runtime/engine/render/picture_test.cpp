#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "common/cache/level/waves.hpp"
#include "common/cache/light/light_maps.hpp"
#include "common/cache/texture/ktx2.hpp"
#include "tests/runtime/engine/render/stage.hpp"

// Scenes whose picture is known by analysis.
namespace salt::inline engine::render {
namespace {

Material glowing(vec3 light) {
    Material material = matt(vec3(0));
    material.emission = light;
    return material;
}

float largestDifference(const Image<vec4>& a, const Image<vec4>& b) {
    float largest = 0;
    for (std::size_t index = 0; index < a.pixels.size(); ++index) {
        largest = std::max(largest, glm::distance(a.pixels[index], b.pixels[index]));
    }
    return largest;
}

TEST(Picture, WhiteThingsVanishInAWhiteFurnace) {
    Stage stage;
    stage.sky.sunColour = vec3(0);
    stage.sky.ambient = vec3(1);
    for (int row = 0; row < 2; ++row) {
        for (int column = 0; column < 4; ++column) {
            Material white = matt(vec3(1));
            white.metalness = static_cast<float>(row);
            white.roughness = 0.1F + 0.3F * static_cast<float>(column);
            const vec3 corner(3 * column - 5, 4 * row + 1, 0);
            stage.add({corner, corner + 1.5F}, white);
        }
    }
    stage.frame.view = {.position = {0, 3.7F, 9}};
    stage.open(Quality::Low);
    stage.draw();
    const Image<vec4> white(stage.radiance.width, stage.radiance.height, vec4(1));
    EXPECT_LT(largestDifference(stage.radiance, white), 0.02F);
    EXPECT_GE(stage.renderer().statistics().triangles, 8 * 12);
}

TEST(Picture, APenumbraWidensWithTheDistanceFromItsCaster) {
    Stage stage;
    stage.sky.sunDirection = glm::normalize(vec3(-1, 1, 0));
    stage.addFloor(matt(vec3(0.5F)));
    // The shadows of both slabs end at x = 0.
    stage.add({{-3, 0.9F, -6}, {-1, 1, -2}}, matt(vec3(0.5F)));
    stage.add({{-12, 9.9F, 2}, {-10, 10, 6}}, matt(vec3(0.5F)));
    stage.open(Quality::High, {96, 96});

    const auto penumbraAt = [&](float z) {
        stage.frame.view = {.position = {0, 0.8F, z}, .pitch = radians(-90)};
        stage.draw();
        const float lit = stage.radianceToward({0.5F, 0, z}).g;
        constexpr float kStep = 0.0125F;  // metres
        float width = 0;
        float shaded = 0;
        for (int step = -40; step < 40; ++step) {
            const float x = (static_cast<float>(step) + 0.5F) * kStep;
            const float share = stage.radianceToward({x, 0, z}).g / lit;
            width += share > 0.1F && share < 0.9F ? kStep : 0;
            shaded += (1 - share) * kStep;
        }
        EXPECT_NEAR(shaded, 0.5F, 0.05F) << "the edge is out of place at z = " << z;
        return width;
    };
    // A disc of radius 0.009, 14.1 m away and at 45 degrees, spreads an edge over 0.36 m, of which
    // 69% lies between a tenth and nine tenths of its light.
    EXPECT_NEAR(penumbraAt(4), 0.25F, 0.08F);
    EXPECT_LT(penumbraAt(-4), 0.07F);
}

TEST(Picture, AWidePenumbraHasNoGrain) {
    Stage stage;
    stage.sky.sunDirection = glm::normalize(vec3(-1, 1, 0));
    stage.addFloor(matt(vec3(0.5F)));
    stage.add({{-12, 9.9F, -4}, {-10, 10, 4}}, matt(vec3(0.5F)));
    stage.frame.view = {.position = {0, 0.8F, 0}, .pitch = radians(-90)};
    stage.open(Quality::High, {96, 96});
    stage.draw();

    // The shadow's edge runs down the picture, so each column should be even.
    const float lit = stage.radianceToward({0.5F, 0, 0}).g;
    for (int x = 30; x < 66; ++x) {
        float squares = 0;
        for (int y = 32; y < 64; ++y) {
            const float change = (stage.radiance.at(x, y) - stage.radiance.at(x, y + 1)).g / lit;
            squares += change * change / 32;
        }
        EXPECT_LT(std::sqrt(squares), 0.025F) << "in column " << x;
    }
}

TEST(Picture, AtLowAFaceKeepsItsGlintOnlyWhileItIsWiderThanAPixel) {
    const auto glintsOf = [](float width) {
        Stage stage;
        stage.sky.sunColour = vec3(0);
        stage.sky.ambient = vec3(1);
        Material gloss = matt(vec3(0));
        gloss.roughness = 0.1F;
        for (int face = -4; face < 4; ++face) {
            const float z = static_cast<float>(face) * width;
            stage.add({{0, 0, z}, {width, 14, z + width}}, gloss);
        }
        stage.open(Quality::Low, {256, 256});
        const auto glintFrom = [&](float metres) {
            stage.frame.view = {.position = {-0.15F * metres, 7, metres}};
            stage.draw();
            return stage.radianceToward({0, 7, 0}).g;
        };
        return std::pair(glintFrom(0.45F), glintFrom(4));
    };
    // At this slant a rib's face of 7 cm covers four pixels from the first place, and half of one
    // from the second.
    const float fresnel = 0.04F + 0.96F * std::pow(1 - 0.15F / std::hypot(1.0F, 0.15F), 5.0F);
    const auto [nearRib, farRib] = glintsOf(0.07F);
    EXPECT_NEAR(nearRib, fresnel, 0.25F * fresnel);
    EXPECT_LT(farRib, 0.35F * fresnel);
    EXPECT_NEAR(glintsOf(3).second, fresnel, 0.25F * fresnel);
}

TEST(Picture, AtLowStripesOfOnePixelAreSoftenedAndBroadOnesAreNot) {
    const auto contrastOf = [](int pixels) {
        Stage stage;
        stage.sky.sunColour = vec3(0);
        stage.sky.ambient = vec3(1);
        // 128 pixels span 8 m of the wall.
        stage.frame.view = {.position = {0, 7, 0}, .fieldOfView = radians(90)};
        stage.add({{-5, 0, -4.1F}, {5, 14, -4.001F}}, matt(vec3(0.05F)));
        const float width = static_cast<float>(pixels) / 16;
        for (int stripe = -8; stripe < 8; stripe += 2) {
            const float x = static_cast<float>(stripe) * width;
            stage.add({{x, 0, -4.001F}, {x + width, 14, -4}}, matt(vec3(0.5F)));
        }
        const Renderer& renderer = stage.open(Quality::Low);
        stage.draw();
        const Image<Rgba8> picture = renderer.readPicture();
        return picture.at(64 + pixels / 2, 64)[1] - picture.at(63 - pixels / 2, 64)[1];
    };
    const int broad = contrastOf(4);
    EXPECT_GT(broad, 80);
    EXPECT_LT(contrastOf(1), broad * 2 / 3);
}

TEST(Picture, AtLowAPuddleFollowsTheLightOnAWallAsTheEyeTurns) {
    Stage stage;
    stage.sky.sunColour = vec3(0);
    stage.flood();
    stage.add({{-9, 0, -4.2F}, {9, 4, -4}}, matt(vec3(0.8F)));
    stage.frame.lights = {{.position = {0, 2, -3.5F}, .range = 1.2F, .colour = {4, 0, 0}}};
    stage.frame.view = {.position = {0, 2, 4}, .pitch = radians(-10)};
    stage.open(Quality::Low, {256, 256});
    for (const float yaw : {0.0F, 12.0F}) {
        stage.frame.view.yaw = radians(yaw);
        stage.draw();
        const float onWall = stage.radianceToward({0, 2, -4}).r;
        EXPECT_GT(stage.radianceToward({0, -2, -4}).r, 0.08F * onWall) << yaw;
        EXPECT_LT(stage.radianceToward({1.7F, -2, -4}).r, 0.001F * onWall) << yaw;
        EXPECT_LT(stage.radianceToward({-1.7F, -2, -4}).r, 0.001F * onWall) << yaw;
        stage.frame.cut = false;
        stage.frame.time += 0.02;
    }
}

TEST(Picture, PointLightsReachAsFarAtLowAsAtHigh) {
    Stage stage;
    stage.sky.sunColour = vec3(0);
    stage.addFloor(matt(vec3(0.5F)));
    stage.frame.view = {.position = {0, 4, 0}, .pitch = radians(-80)};
    stage.frame.lights = {{.position = {2.5F, 0.4F, 1}, .range = 1.5F, .colour = {2, 0, 0}},
                          {.position = {-1, 0.6F, -2.5F}, .range = 2, .colour = {0, 2, 0}},
                          {.position = {-3, 3, 2}, .range = 5, .colour = {0, 0, 20}}};
    stage.open(Quality::High, {96, 64});
    stage.draw();
    const Image<vec4> high = stage.radiance;
    stage.renderer().setOptions({Quality::Low, {96, 64}, 1});
    stage.draw();
    EXPECT_GT(stage.radianceToward({2.5F, 0, 1}).r, 0.5F);
    EXPECT_LT(largestDifference(high, stage.radiance), 0.03F);
}

TEST(Picture, CloudsDoNotRunOnBelowAnOpenHorizon) {
    Stage stage;
    stage.sky.sunColour = vec3(0);
    stage.sky.ambient = vec3(0.5F);
    // Stripes of 0 and 1, as half floats, all round the sky.
    Texture stripes{.format = TextureFormat::Rgba16F, .width = 64, .height = 1};
    Bytes texels(stripes.levelBytes(0));
    for (std::size_t texel = 0; texel < texels.size(); texel += 16) {
        texels[texel + 3] = 0x3C;
    }
    stripes.levels.emplace_back(std::move(texels));
    stage.files[kSkyMapPath] = writeKtx2(stripes);
    stage.add({{0, 0, 9}, {1, 1, 10}}, matt(vec3(0.5F)));
    stage.open(Quality::Low);
    stage.draw();
    const auto contrastOfRow = [&](int y) {
        const auto [darkest, brightest] = std::ranges::minmax(
            std::span(&stage.radiance.at(0, y), 128), {}, [](vec4 pixel) { return pixel.g; });
        return brightest.g - darkest.g;
    };
    EXPECT_GT(contrastOfRow(58), 0.6F);
    EXPECT_LT(contrastOfRow(66), 0.02F);
}

TEST(Picture, APuddleMirrorsALampAsFresnelSaysAndTheSkyAtLow) {
    Stage stage;
    stage.sky.sunColour = vec3(0);
    stage.sky.ambient = {0, 0, 1};
    stage.flood();
    stage.add({{-0.6F, 1.4F, -4.2F}, {0.6F, 2.6F, -4}}, glowing({4, 0, 0}));
    stage.frame.view = {.position = {0, 2, 4}, .pitch = radians(-25)};
    stage.open(Quality::High);
    stage.draw();

    // Eye and lamp are equally high, so the ray meets the water halfway, at the origin.
    const float cosine = 2 / std::hypot(2.0F, 4.0F);
    constexpr float kHeadOn = 0.1F;  // the renderer's water
    const float fresnel = kHeadOn + (1 - kHeadOn) * std::pow(1 - cosine, 5.0F);
    EXPECT_NEAR(stage.radianceToward(vec3(0)).r, 4 * fresnel, 0.15F * 4 * fresnel);
    EXPECT_LT(stage.radianceToward(vec3(0)).b, 0.2F * fresnel);
    EXPECT_LT(stage.radianceToward({1, 0, 0}).r, 0.01F);

    stage.renderer().setOptions({Quality::Low, {128, 128}, 1});
    stage.draw();
    EXPECT_NEAR(stage.radianceToward({1, 0, 0}).b, fresnel, 0.15F * fresnel);
}

TEST(Picture, AtLowAPuddleShowsEachBandOfAWallWhereAMirrorWould) {
    Stage stage;
    stage.sky.sunColour = vec3(0);
    stage.sky.ambient = vec3(1);
    stage.flood();
    stage.add({{-9, 0, -4.2F}, {9, 2, -4}}, matt({0.8F, 0, 0}));
    stage.add({{-9, 2, -4.2F}, {9, 4, -4}}, matt({0, 0.8F, 0}));
    stage.frame.view = {.position = {0, 2, 4}, .pitch = radians(-10)};
    stage.open(Quality::Low, {256, 256});
    stage.draw();

    // A point's image lies as far below the water as the point is above it.
    const vec3 lower = stage.radianceToward({0, -1.4F, -4});
    const vec3 upper = stage.radianceToward({0, -2.6F, -4});
    EXPECT_GT(lower.r, 5 * lower.g);
    EXPECT_GT(upper.g, 5 * upper.r);
}

TEST(Picture, RainFallsAndWetsOnlyWhereTheRoofIsOpen) {
    Stage stage;
    stage.sky.sunColour = vec3(0);
    stage.sky.ambient = vec3(1);
    stage.sky.rain = 1;
    Material porous = matt(vec3(0.3F));
    porous.wetness = 1;
    porous.porosity = 1;
    stage.addFloor(porous);
    stage.add({{-12, 9, -12}, {0, 9.2F, 12}}, matt(vec3(0.3F)));
    stage.open(Quality::Low);

    // Only rain moves here. Each view is of the floor on one side of the roof's edge.
    const auto movementAbove = [&](float x) {
        stage.frame.view = {.position = {x, 5, 0}, .pitch = radians(-90)};
        stage.frame.time = 1;
        stage.draw();
        const Image<vec4> earlier = stage.radiance;
        stage.frame.time = 1.5;
        stage.draw();
        return largestDifference(earlier, stage.radiance);
    };
    EXPECT_EQ(movementAbove(-6), 0);
    const float dry = stage.radianceToward({-6, 0, 0}).g;
    EXPECT_GT(movementAbove(6), 0.02F);
    EXPECT_LT(stage.radianceToward({6, 0, 0}).g, 0.7F * dry);
}

TEST(Picture, APointLightFallsOffByTheInverseSquareAndTheWeakestIsDropped) {
    Stage stage;
    stage.sky.sunColour = vec3(0);
    stage.addFloor(matt(vec3(0.5F)));
    stage.frame.view = {.position = {0, 9, 0}, .pitch = radians(-90)};
    stage.frame.lights = {{.position = {0, 1, 0}, .range = 40, .colour = {0, 0, 1}}};
    for (int light = 0; light < 6; ++light) {
        stage.frame.lights.push_back({.position = {0, 4, 0}, .range = 40, .colour = {8, 8, 0}});
        // Far brighter, but behind the eye and out of range of all that it sees.
        stage.frame.lights.push_back({.position = {0, 14, 0}, .range = 3, .colour = vec3(9000)});
    }
    stage.open(Quality::Low);
    stage.draw();
    const float expected = 0.5F / kPi * 6 * 8 / (4 * 4);
    EXPECT_NEAR(stage.radianceToward(vec3(0)).g, expected, 0.06F * expected);
    EXPECT_EQ(stage.radianceToward(vec3(0)).b, 0);
}

TEST(Picture, TheFirstPersonModelStaysBeforeAWallThatItReachesThrough) {
    Stage stage;
    stage.add({{-5, -5, -0.3F}, {5, 5, -0.2F}}, glowing({0, 1, 0}));
    const Bounds rifle{{-0.05F, -0.05F, -0.8F}, {0.05F, 0.05F, -0.6F}};
    const ModelId id = stage.open(Quality::Low).addModel(boxModel(rifle, glowing({1, 0, 0})));
    stage.frame.firstPerson = {{id}};
    stage.draw();

    // Through its own lens of 54 degrees its near face is this many pixels wide; 14 through 74.
    const float width = 128 * 0.05F / 0.6F / std::tan(radians(27));
    const vec4* row = &stage.radiance.at(0, 64);
    const auto red = std::count_if(row, row + 128, [](vec4 pixel) { return pixel.r > pixel.g; });
    EXPECT_NEAR(static_cast<float>(red), width, 1.5F);
}

TEST(Picture, ADecalOnTheVerySurfaceNeverFightsWithIt) {
    Stage stage;
    stage.addFloor(matt({0, 0.5F, 0}));
    Material paint = matt({0.5F, 0, 0});
    paint.alphaMode = AlphaMode::Decal;
    stage.add({{-11, -0.5F, -11}, {11, 0, 11}}, paint);
    stage.open(Quality::Low);
    for (const float height : {0.3F, 2.0F, 60.0F}) {
        stage.frame.view = {.position = {0, height, 12}, .pitch = -std::atan(height / 12)};
        stage.draw();
        for (int step = -20; step <= 20; ++step) {
            const vec3 seen = stage.radianceToward({0.3F * static_cast<float>(step), 0, 2});
            EXPECT_GT(seen.r, 2 * seen.g) << "from a height of " << height;
        }
    }
}

TEST(Waves, AFloatRisesWithTheWaterAndTiltsWithItsSlope) {
    for (const double time : {0.0, 3.7, 86400.5}) {
        const Waves waves = wavesAt(time);
        const vec2 place(13, -41);
        const mat4 ride = rideWaves(waves, place, 0.2F);
        for (const vec2 end : {vec2(0), vec2(0.1F, 0), vec2(0, -0.1F)}) {
            EXPECT_NEAR(transformPoint(ride, {end.x, 0, end.y}).y,
                        waveDisplacement(waves, place + end).y, 5e-4F);
        }
    }
}

}  // namespace
}  // namespace salt::inline engine::render
