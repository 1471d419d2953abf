#include <gtest/gtest.h>

#include <cmath>

#include "common/cache/model/glb.hpp"
#include "common/cache/model/pose.hpp"
#include "common/core/error.hpp"
#include "common/math/random.hpp"
#include "tests/support/rigged.hpp"
#include "tests/support/support.hpp"

namespace salt::test {
namespace {

Vertex topRight(const Model& model, std::size_t clip, float seconds) {
    const Model rigid = frozen(model, poseOf(model, model.clips[clip], seconds));
    return rigid.nodes[2].primitives[0].vertices[2];
}

void expectNear(vec3 found, vec3 expected) {
    EXPECT_LT(glm::distance(found, expected), 1e-5F) << found.x << ' ' << found.y << ' ' << found.z;
}

TEST(ModelPose, RotationsTurnEvenlyByTheShorterArcAndHoldAtTheEnds) {
    Model model = riggedSquare();
    for (const float sign : {1.0F, -1.0F}) {
        const float part = sign * std::sqrt(0.5F);
        model.clips[0].channels[0].values = std::vector<float>{0, 0, 0, 1, 0, 0, part, part};
        for (const float seconds : {-1.0F, 0.0F, 0.5F, 1.7F, 2.0F, 9.0F}) {
            const float angle = std::clamp(seconds, 0.0F, 2.0F) * kPi / 4;
            expectNear(topRight(model, 0, seconds).position,
                       transformPoint(rotation({0, 0, 1}, angle), {0.5F, 1, 0}));
        }
    }
}

TEST(ModelPose, StepsHoldAndWeightsBlend) {
    const Model model = riggedSquare();
    expectNear(topRight(model, 1, 0.99F).position, {0.5F, 1, 0});
    expectNear(topRight(model, 1, 1).position, {0.5F, 2, 0});
    expectNear(topRight(model, 2, 0.5F).position, {0.75F, 1, 0});
    EXPECT_EQ(model.clips[1].duration(), 2);
}

TEST(ModelPose, MorphsComeBeforeJointsWhichShareAVertex) {
    Model model = riggedSquare();
    model.nodes[2].weights = {1};
    expectNear(boundsOf(model).size(), {3, 1, 0});
    expectNear(topRight(model, 0, 2).position, {-1, 1.5F, 0});
    model.nodes[2].primitives[0].influences =
        std::vector<Influence>(4, {{0, 1, 0, 0}, {0.75F, 0.25F, 0, 0}});
    expectNear(topRight(model, 1, 1).position, {1.5F, 1.25F, 0});
}

TEST(ModelPose, NormalsStaySquareToAStretchedOrMirroredSurface) {
    const vec3 normal = normalMatrix(scaling({-2, 1, 1})) * vec3(1, 1, 0);
    expectNear(glm::normalize(normal), glm::normalize(vec3(-1, 2, 0)));
}

TEST(UvTransform, MatchesTheExampleOfItsSpecification) {
    // It shows the lower left quarter of the image, turned.
    const UvTransform transform{{0, 1}, kPi / 2, {0.5F, 0.5F}};
    expectNear({transform({1, 0}), 0}, {0, 0.5F, 0});
    expectNear({transform({0, 1}), 0}, {0.5F, 1, 0});
}

TEST(PosableGlb, ComesBackWholeAndPassesTheKhronosValidator) {
    Model model = riggedSquare();
    model.nodes[2].primitives[0].targets[0].normals = std::vector<vec3>(4, {1, 0, -1});
    model.materials[0].alphaMode = AlphaMode::Cutout;
    model.materials[0].imported = ImportedMaterial{
        0.5F, 0.25F, 0.75F, {{1, 2}, 3, {4, 5}}, {true, MapWrap::Clamp, MapWrap::Mirror}};
    const Bytes bytes = writeGlb(model);
    const Model read = readGlb(bytes, "a.glb");
    EXPECT_EQ(writeGlb(read), bytes);
    expectNear(topRight(read, 1, 1).position, {0.5F, 2, 0});
    expectNear(topRight(read, 2, 2).normal, {1, 0, 0});
    EXPECT_EQ(read.nodes[2].primitives[0].tangents[3], vec4(1, 0, 0, 1));
    EXPECT_EQ(read.nodes[2].targetNames, model.nodes[2].targetNames);
    EXPECT_EQ(read.materials[0].imported.value().sampler, model.materials[0].imported->sampler);

    const Scratch folder;
    folder.write("a.glb", asText(bytes));
    const Result result =
        run(folder, fmt::format("node '{}' a.glb", sourcePath("tests/node/validate.mjs")));
    EXPECT_EQ(result.status, 0) << result.out << result.err;
}

TEST(PosableGlb, WhatCannotBePosedIsRefusedByName) {
    using Floats = std::vector<float>;
    const std::vector<std::pair<std::string, std::function<void(Model&)>>> cases = {
        {"joint 1 of only 1", [](Model& m) { m.skins[0] = {"", {0}, std::vector<mat4>(1)}; }},
        {"inverse bind", [](Model& m) { m.skins[0].inverseBinds = std::vector<mat4>(1); }},
        {"sum to 1",
         [](Model& m) {
             m.nodes[2].primitives[0].influences = std::vector<Influence>(4, {{}, vec4(1)});
         }},
        {"for each weight", [](Model& m) { m.nodes[2].primitives[0].targets.clear(); }},
        {"tangents", [](Model& m) { m.nodes[2].primitives[0].tangents = std::vector<vec4>(3); }},
        {"has none", [](Model& m) { m.nodes[0].trs.reset(); }},
        {"do not rise", [](Model& m) { m.clips[0].channels[0].times = Floats{1, 1}; }},
        {"for each time", [](Model& m) { m.clips[0].channels[0].times = Floats{1}; }},
        {"unit quaternion", [](Model& m) { m.clips[0].channels[0].values = Floats(8); }},
        {"finite", [](Model& m) { m.clips[2].channels[0].values = Floats{0, NAN}; }}};
    for (const auto& [cause, damage] : cases) {
        Model model = riggedSquare();
        damage(model);
        try {
            readGlb(writeGlb(model), "a.glb");
            ADD_FAILURE() << cause;
        } catch (const Error& error) {
            const std::string message = error.what();
            EXPECT_TRUE(message.starts_with("a.glb") && message.find(cause) != std::string::npos)
                << message;
        }
    }
}

TEST(PosableGlb, ADamagedFileIsRefusedOrCanBePosed) {
    const Bytes whole = writeGlb(riggedSquare());
    Random random(1);
    int refused = 0;
    for (int round = 0; round < 1000; ++round) {
        Bytes bytes = whole;
        std::uint8_t& byte =
            bytes[static_cast<std::size_t>(random.range(0, 1) * 1e6F) % bytes.size()];
        byte = static_cast<std::uint8_t>(std::isdigit(byte) != 0 ? random.range('0', ':')
                                                                 : random.range(0, 255));
        try {
            const Model model = readGlb(bytes, "a.glb");
            for (const AnimationClip& clip : model.clips) {
                EXPECT_FALSE(isPosable(frozen(model, poseOf(model, clip, 1))));
            }
        } catch (const Error&) {
            ++refused;
        }
    }
    EXPECT_GT(refused, 100);
}

}  // namespace
}  // namespace salt::test
