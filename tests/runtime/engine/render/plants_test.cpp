#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "common/cache/level/scatter.hpp"
#include "common/cache/model/glb.hpp"
#include "common/cache/model/sway.hpp"
#include "common/cache/texture/ktx2.hpp"
#include "tests/runtime/engine/render/stage.hpp"

namespace salt::inline engine::render {
namespace {

Material lamplike() {
    Material material = matt(vec3(0));
    material.emission = vec3(1);
    return material;
}

void scatter(Stage& stage, const Model& mesh, const std::vector<ScatterCopy>& copies,
             float distance) {
    stage.files[kScatterPath] = writeScatter({{"a", "box", distance, false, {copies}}});
    stage.files[kScatterModelPath] = writeGlb(mesh);
}

/// Of what shines in a part of the picture: how many pixels, and their mean column.
vec2 shining(const Image<vec4>& picture, ivec2 low, ivec2 high) {
    vec2 sum(0);
    for (int y = low.y; y < high.y; ++y) {
        for (int x = low.x; x < high.x; ++x) {
            sum += picture.at(x, y).g > 0.5F ? vec2(1, x) : vec2(0);
        }
    }
    return {sum.x, sum.y / sum.x};
}

TEST(Plants, BendDownwindFromTheRootEachInItsOwnTime) {
    Stage stage;
    stage.sky.wind = {8, 0};
    stage.addFloor(matt(vec3(0)));
    Model reed = boxModel({{-0.1F, 0, -0.1F}, {0.1F, 4, 0.1F}}, lamplike());
    reed.materials[0].sway = Sway{2, 0};
    Primitive& stem = reed.nodes[0].primitives[0];
    std::vector<Vertex> vertices(stem.vertices.begin(), stem.vertices.end());
    for (Vertex& vertex : vertices) {
        vertex.paint[3] = swayByte(vertex.position.y / 4);
    }
    stem.vertices = vertices;
    scatter(stage, reed, {{{-2.37F, 0, 0}}, {{1.47F, 0, 0}}}, 100);
    // A metre is 16 pixels, and the reeds stand from row 96 to row 32.
    stage.frame.view = {.position = {0, 2, 20}, .fieldOfView = 2 * std::atan(0.2F)};
    stage.open(Quality::Low);

    std::array<std::vector<float>, 2> leans;
    for (int step = 0; step < 16; ++step) {
        stage.frame.time = 0.25 * step;
        stage.draw();
        for (const int side : {0, 1}) {
            const auto columnAt = [&](int row) {
                return (shining(stage.radiance, {64 * side, row}, {64 * side + 64, row + 2}).y +
                        0.5F - 64) /
                       16;
            };
            const float root = side == 0 ? -2.37F : 1.47F;
            EXPECT_NEAR(columnAt(93), root, 0.09F);
            leans[side].push_back(columnAt(36) - root);
        }
    }
    float apart = 0;
    for (int step = 0; step < 16; ++step) {
        apart = std::max(apart, std::abs(leans[0][step] - leans[1][step]));
    }
    EXPECT_GT(apart, 0.2F);
    for (const std::vector<float>& lean : leans) {
        const auto [least, most] = std::ranges::minmax(lean);
        EXPECT_GT(least, 0.1F);
        EXPECT_LT(most, 1.05F);
        EXPECT_GT(most - least, 0.35F);
    }
}

TEST(Plants, WhatIsScatteredDwindlesToNothingWithoutAStep) {
    Stage stage;
    stage.addFloor(matt(vec3(0)));
    std::vector<ScatterCopy> copies;
    for (int index = 0; index < 16; ++index) {
        copies.push_back({.position = vec3(index % 4, index / 4, 0) + vec3(-1.5F, 1, 0),
                          .rank = static_cast<std::uint8_t>(17 * index)});
    }
    scatter(stage, boxModel({{-0.4F, -0.4F, -0.01F}, {0.4F, 0.4F, 0.01F}}, lamplike()), copies, 50);
    stage.open(Quality::Low);
    // The lens keeps all at one size, so only thinning changes the picture.
    const auto pixelsFrom = [&](float distance) {
        stage.frame.view = {.position = {0, 2.5F, distance},
                            .fieldOfView = 2 * std::atan(2 / distance)};
        stage.draw();
        return shining(stage.radiance, {0, 0}, {128, 128}).x;
    };
    const float whole = pixelsFrom(10);
    EXPECT_NEAR(whole, 0.64F * 128 * 128, 500);
    float before = pixelsFrom(14);
    EXPECT_NEAR(before, whole, 50);
    for (int step = 29; step <= 100; ++step) {
        const float now = pixelsFrom(0.5F * static_cast<float>(step));
        EXPECT_LE(now, before + 10) << step;
        // Where few are left, one that went at once would be a sixteenth.
        EXPECT_LT(before - now, whole / (step < 50 ? 10 : 30)) << step;
        before = now;
    }
    EXPECT_EQ(before, 0);
}

TEST(Plants, LeavesDappleTheGroundAndGlowAgainstTheSun) {
    const auto brightness = [](Quality preset, float translucency) {
        Stage stage;
        stage.addFloor(matt(vec3(0.5F)));
        // Clear in its left half, and a metre across.
        Texture texture{.format = TextureFormat::Rgba8Srgb, .width = 32, .height = 32};
        for (int side = 32; side > 0; side /= 2) {
            Bytes bytes(4 * side * side, 255);
            for (int texel = 0; texel < side * side; ++texel) {
                bytes[4 * texel + 3] = texel % side < side / 2 ? 0 : 255;
            }
            texture.levels.emplace_back(std::move(bytes));
        }
        stage.files["textures/leaf/albedo.ktx2"] = writeKtx2(texture);
        Material leaves = matt(vec3(1));
        leaves.maps = "textures/leaf";
        leaves.alphaMode = AlphaMode::Cutout;
        leaves.doubleSided = leaves.foliage = true;
        leaves.translucency = translucency;
        Model canopy = boxModel({{-3, 2.9F, -3}, {3, 3, 3}}, leaves);
        Primitive& top = canopy.nodes[0].primitives[0];
        top.indices = std::vector(top.indices.begin() + 18, top.indices.begin() + 24);
        scatter(stage, canopy, {{}}, 100);
        stage.frame.view = {.position = {0, 1.5F, 0}, .pitch = radians(-90)};
        stage.open(preset, {64, 64});
        stage.draw();
        EXPECT_NEAR(stage.radianceToward({0, 0, 0.25F}).g, 0.5F, 0.05F);
        EXPECT_LT(stage.radianceToward({0, 0, 0.75F}).g, 0.02F);
        stage.frame.view.pitch = radians(90);
        stage.draw();
        return stage.radianceToward({0, 2.9F, 0.75F}).g;
    };
    EXPECT_LT(brightness(Quality::Low, 0), 0.02F);
    EXPECT_GT(brightness(Quality::Low, 0.4F), 0.15F);
    EXPECT_GT(brightness(Quality::Medium, 0.4F), 0.15F);
}

}  // namespace
}  // namespace salt::inline engine::render
