#include <gtest/gtest.h>

#include <cmath>

#include "baker/kit/geometry/soft_shapes.hpp"
#include "baker/library/props/hardware.hpp"
#include "tests/baker/kit/meshes.hpp"
#include "tests/support/support.hpp"

namespace salt {
namespace {

using namespace geometry;

/// Of a regular polygon.
float polygonArea(float radius, int sides) {
    return static_cast<float>(sides) * radius * radius *
           std::sin(kTau / static_cast<float>(sides)) / 2;
}

void expectSolid(const char* name, const Mesh& mesh, float volume, float tolerance = 1e-3F) {
    SCOPED_TRACE(name);
    const test::Health health = test::healthOf(mesh);
    EXPECT_TRUE(test::isClosed(mesh));
    EXPECT_NEAR(mesh.volume() / volume, 1, tolerance);
    EXPECT_EQ(health.badVertices, 0);
    EXPECT_EQ(health.backward, 0);
    EXPECT_LT(health.stretched, 0.03);
}

TEST(Kit, SolidsAreClosedAndHaveTheVolumeOfTheirFormula) {
    for (std::uint32_t seed = 0; seed < 25; ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed);
        const vec3 size = random.inBox(vec3(0.3F), vec3(3));
        const int sides = 5 + random.below(20);
        const float full = size.x * size.y * size.z;
        const float base = polygonArea(size.x, sides);
        const float round = 0.1F;
        const vec3 core = size - 2 * round;
        expectSolid("box", box(size), full);
        expectSolid("chamfer", chamferBox(size, 0.01F), full - 2e-4F * (size.x + size.y + size.z));
        expectSolid("rounded", roundedBox(size, round, 3, {2, 3, 1}),
                    core.x * core.y * core.z +
                        2 * round * (core.x * core.y + core.y * core.z + core.z * core.x) +
                        kPi * round * round * (core.x + core.y + core.z + 4 * round / 3),
                    0.01F);
        expectSolid("cylinder", cylinder(size.x, size.y, sides), base * size.y);
        expectSolid("pipe", hollowCylinder(size.x, size.x / 2, size.y, sides),
                    0.75F * base * size.y);
        expectSolid("sphere", sphere(size.x, 32), 4 * kPi * size.x * size.x * size.x / 3, 0.03F);
        expectSolid("torus", torus(size.x, 0.05F, 48, 8), kTau * size.x * polygonArea(0.05F, 8),
                    0.01F);
        expectSolid("rod", rod(vec3(0), size, 0.1F, sides),
                    polygonArea(0.1F, sides) * glm::length(size));
        expectSolid("mirrored", transformed(box(size), scaling({-1, 1, 1})), full);
        const Extrusion holed{
            .holes = {circle(0.04F, sides, {-0.07F, 0}), rectangle({0.1F, 0.2F}, {0.07F, 0})}};
        expectSolid("extrusion", extrude(rectangle(size), size.z, holed),
                    full - (polygonArea(0.04F, sides) + 0.02F) * size.z);
    }
}

TEST(Kit, ALoftFacesOutwardHoweverItIsWound) {
    for (int variant = 0; variant < 4; ++variant) {
        Outline profile = rectangle({2, 1});
        std::vector<Station> stations = {{{0, 0, 0}}, {{0, 0, 3}, vec2(0.5F)}};
        if (variant % 2 == 1) {
            std::ranges::reverse(profile);
        }
        if (variant / 2 == 1) {
            std::ranges::reverse(stations);
        }
        expectSolid("frustum", loft(profile, stations), 2 + 0.5F + 1);
    }
}

TEST(Kit, KeepsItsVertexBudgets) {
    EXPECT_EQ(chamferBox(vec3(1)).vertices.size(), 24U);
    EXPECT_EQ(chamferBox(vec3(1)).triangleCount(), 44U);
    const auto verticesIn = [](float width) {
        return corrugated({.size = {width, 1}, .period = 0.25F}).vertices.size();
    };
    EXPECT_EQ(verticesIn(1.25F) - verticesIn(1), 2U * 4);
}

TEST(Kit, ARepeatedPointMakesAHardEdgeOnALathe) {
    const auto flatAtRim = [](const std::vector<vec2>& profile) {
        return std::ranges::any_of(lathe(profile).vertices, [](const MeshVertex& vertex) {
            return vertex.position.x > 0.9F && vertex.normal.y > 0.999F;
        });
    };
    EXPECT_TRUE(flatAtRim({{1, 0}, {1, 1}, {1, 1}, {0, 1}}));
    EXPECT_FALSE(flatAtRim({{1, 0}, {1, 1}, {0, 1}}));
}

TEST(Kit, DentsAddUpAndFallOff) {
    const Dent dent{.centre = vec3(0), .radius = 2, .push = {0, 0, -1}};
    EXPECT_FLOAT_EQ(dentOffset({dent, dent}, {1, 0, 0}).z, -2 * 0.75F * 0.75F);
    EXPECT_EQ(dentOffset({dent}, {2.1F, 0, 0}), vec3(0));
}

TEST(Kit, ACableHangsByItsSag) {
    EXPECT_NEAR(cable({0, 5, 0}, {8, 5, 0}, 1, 0.01F).bounds().min.y, 4, 0.03F);
}

TEST(Kit, WeatheringDarkensUndersidesAndBrownsTheFoot) {
    const Mesh post = moved(box({1, 2, 1}), {0, 1, 0});
    for (const MeshVertex& vertex : weathered(post, {.groundBand = 1}, 1).vertices) {
        EXPECT_EQ(vertex.colour.b < 0.8F * vertex.colour.r, vertex.position.y < 0.19F);
    }
    for (const MeshVertex& vertex : weathered(post, {.occlusion = 1}, 1).vertices) {
        EXPECT_EQ(vertex.colour.r < 0.5F, vertex.normal.y < 0);
    }
}

TEST(SoftShapes, SandbagsAreClosedSmoothAndSquatUnderLoad) {
    constexpr vec3 kSize(0.6F, 0.17F, 0.36F);
    for (std::uint32_t seed = 0; seed < 10; ++seed) {
        const Mesh bag = sandbag(kSize, 0, 0, seed);
        expectSolid("sandbag", bag, 0.72F * kSize.x * kSize.y * kSize.z, 0.25F);
        const std::vector<std::uint32_t> welded = weldMap(bag);
        for (std::size_t index = 0; index < welded.size(); ++index) {
            ASSERT_EQ(bag.vertices[index].normal, bag.vertices[welded[index]].normal);
        }
        const vec3 loaded = sandbag(kSize, 1, 0, seed).bounds().size();
        EXPECT_LT(loaded.y, bag.bounds().size().y);
        EXPECT_GT(loaded.z, bag.bounds().size().z);
    }
}

TEST(SoftShapes, ATarpClearsItsCratesAndHangsBetweenThem) {
    const std::vector<Bounds> crates = {{{-1.45F, 0, -0.7F}, {-0.8F, 1.45F, 0.7F}},
                                        {{0.8F, 0, -0.7F}, {1.45F, 1.2F, 0.7F}}};
    for (std::uint32_t seed = 0; seed < 4; ++seed) {
        const Tarp tarp({3, 1.5F, 1.5F}, crates, {1}, seed);
        const Mesh cloth = tarp.mesh(0.07F);
        for (const MeshVertex& vertex : cloth.vertices) {
            ASSERT_FALSE(test::isCovered({{crates[0]}, {crates[1]}}, vertex.position));
        }
        EXPECT_LT(tarp.drape({0, 1.5F, 0}).y, 1.15F);
        ASSERT_FALSE(tarp.pathOver(1).empty());
        for (const vec3 knot : tarp.pathOver(1)) {
            EXPECT_TRUE(std::ranges::any_of(cloth.vertices, [&](const MeshVertex& vertex) {
                return glm::distance(vertex.position, knot) < 0.07F;
            }));
        }
    }
}

}  // namespace
}  // namespace salt
