#include <cmath>

#include "baker/kit/geometry/contour.hpp"
#include "common/math/random.hpp"
#include "tests/baker/kinds/mesh/baking.hpp"

namespace salt {
namespace {

using namespace geometry;

constexpr const char* kSolid = "solid = 'a.glsl'\nmaterial = 'plain'\n";

class Solids : public test::BakingMeshes {
  protected:
    void write(const std::string& distance, const std::string& top = "") const {
        folder.write("a.glsl", "#include <solids.glsl>\n" + top +
                                   "\nfloat solid(vec3 p) { return " + distance + "; }\n");
    }
};

TEST_F(Solids, ATurnedBoxKeepsItsEightCornersAndNothingElse) {
    constexpr float kTolerance = 0.1F * 2 / 32;  // the default share of a cell
    write("box(turned(p, vec3(0, 1, 0), 30.0), vec3(1.2, 0.8, 0.6))");
    const Mesh mesh = test::trianglesOf(baked(std::string(kSolid) + "cells = 32"));
    std::vector<vec3> corners;
    for (int corner = 0; corner < 8; ++corner) {
        const vec3 signs = vec3(ivec3(corner, corner >> 1, corner >> 2) & 1) - 0.5F;
        corners.push_back(transformPoint(orientation(radians(30)), signs * vec3(1.2F, 0.8F, 0.6F)));
    }
    EXPECT_TRUE(test::hasCorners(mesh, corners, kTolerance));
    EXPECT_EQ(mesh.triangleCount(), 12);
    EXPECT_TRUE(test::isClosed(mesh));
}

TEST_F(Solids, CutsHaveTheVolumeThatAnalysisGives) {
    // The napkin ring: a ball with a hole through it has the volume of a ball as high as the hole.
    write("cut(sphere(p, 0.9), cylinder(p, bore, 4.0))",
          "uniform float bore = 0.1; // [0, 1] Its radius");
    const Model model = baked(std::string(kSolid) + "bore = 0.54\ncells = 48");
    const Mesh mesh = test::trianglesOf(model);
    EXPECT_NEAR(mesh.volume() / (4 * kPi / 3 * std::pow(0.72, 3)), 1, 0.015);
    EXPECT_TRUE(test::isClosed(mesh));
    EXPECT_LT(test::trianglesOf(model, 0.08F).triangleCount(), mesh.triangleCount() / 2);
    EXPECT_TRUE(test::isCovered(model.colliders, {0.7F, 0, 0}));
    EXPECT_FALSE(test::isCovered(model.colliders, {0, 0, 0}));
}

TEST_F(Solids, AreDescribedAndSayWhatANewcomerGotWrong) {
    folder.write("b.glsl",
                 "#include <solids.glsl>\nuniform float size = 0.5;  // [0.1, 1] Across\n"
                 "float solid(vec3 p) { return sphere(p, size); }");
    EXPECT_CONTAINS(run(folder, "saltbake describe b.glsl").out, "Across (number, 0.1 to 1");
    write("sqrt(p.x) - 0.2");
    EXPECT_CONTAINS(refusal(kSolid), "NaN or infinite at [-1.0");
    write("length(p) - 30.0");
    EXPECT_CONTAINS(bake(std::string(kSolid) + "cells = 8").err, "it fills its 'bounds'");
    EXPECT_CONTAINS(run(folder, "saltbake sheet b.glsl").err, "solid = \"b.glsl\"");
}

TEST_F(Solids, AreClosedAtTheirBoundsAndFollowTheSeed) {
    write("p.y - 0.2 * fbm3(p, 0.7, 2, 0.5, 0)");
    const std::string keys = std::string(kSolid) + "cells = 24\nsimplify = 300\n";
    const Mesh mesh = test::trianglesOf(baked(keys));
    EXPECT_TRUE(test::isClosed(mesh));
    EXPECT_LE(mesh.triangleCount(), 300);
    EXPECT_NEAR(mesh.volume(), 4, 0.4);
    EXPECT_NEAR(mesh.bounds().min.y, -1, 0.002);
    EXPECT_NE(test::trianglesOf(baked(keys + "seed = 3")).volume(), mesh.volume());
}

TEST_F(Solids, MistakesNameTheirCause) {
    write("1.0");
    EXPECT_CONTAINS(refusal(kSolid), "a.glsl: nothing within 'bounds' is inside it");
    EXPECT_CONTAINS(refusal(std::string(kSolid) + "bounds.max = [1, -2, 1]"),
                    "pack.toml:6: 'max' must be above");
    write("sqrt(p.x)");
    EXPECT_CONTAINS(refusal(kSolid), "a.glsl: the result is NaN");
    write("spere(p, 1.0)");
    EXPECT_CONTAINS(refusal(kSolid), "a.glsl:3:");
    folder.write("a.glsl", "float shape(vec3 p) { return p.x; }");
    EXPECT_CONTAINS(refusal(kSolid), "must define float solid(vec3 p)");
}

TEST(Contour, IsClosedAndOutwardForAnyField) {
    Random random(8);
    for (int trial = 0; trial < 20; ++trial) {
        const ivec3 points(6, 7, 8);
        std::vector<float> samples;
        float inside = 0;
        for (int index = 0; index < points.x * points.y * points.z; ++index) {
            const ivec3 at = ivec3(index) / ivec3(1, points.x, points.x * points.y) % points;
            samples.push_back(glm::clamp(at, ivec3(1), points - 2) == at ? random.spread(1) : 1);
            inside += samples.back() < 0 ? 1.0F : 0.0F;
        }
        const Mesh mesh = contour(findCrossings(samples, points, 10'000));
        ASSERT_TRUE(test::isClosed(mesh));
        // With no gradients, each sample that is inside becomes a cube.
        ASSERT_NEAR(mesh.volume(), inside, 0.01);
    }
}

}  // namespace
}  // namespace salt
