#include "runtime/engine/render/sieve.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <set>

#include "common/math/random.hpp"
#include "runtime/engine/render/camera.hpp"
#include "runtime/engine/render/sieves.hpp"
#include "tests/runtime/engine/render/stage.hpp"

namespace salt::inline engine::render {
namespace {

constexpr ivec2 kSize(61, 37);

struct Soup {
    void add(vec3 a, vec3 b, vec3 c) {
        for (const vec3 corner : {a, b, c}) {
            indices.push_back(static_cast<std::uint32_t>(indices.size()));
            positions.insert(positions.end() - 1, corner);
        }
    }

    std::vector<vec3> positions = {vec3(0)};  ///< with one to spare
    std::vector<std::uint32_t> indices;
};

struct Hit {
    std::uint32_t triangle = 0;
    double distance = 0;  ///< ahead; 0 for none
};

/// The nearest front face along a ray from the origin, by Moeller and Trumbore's method.
Hit cast(const Soup& soup, glm::dvec3 ray) {
    constexpr double kNear = 0.05;
    Hit nearest;
    for (std::uint32_t first = 0; first < soup.indices.size(); first += 3) {
        const glm::dvec3 origin = soup.positions[first];
        const glm::dvec3 along = glm::dvec3(soup.positions[first + 1]) - origin;
        const glm::dvec3 across = glm::dvec3(soup.positions[first + 2]) - origin;
        const double facing = glm::dot(along, glm::cross(ray, across));
        const double u = glm::dot(-origin, glm::cross(ray, across)) / facing;
        const double v = glm::dot(ray, glm::cross(-origin, along)) / facing;
        const double distance = glm::dot(across, glm::cross(-origin, along)) / facing;
        if (facing > 0 && u >= 0 && v >= 0 && u + v <= 1 && distance >= kNear &&
            (nearest.distance == 0 || distance < nearest.distance)) {
            nearest = {first, distance};
        }
    }
    return nearest;
}

Soup randomSoup(Random& random) {
    Soup soup;
    for (int triangle = 0; triangle < 203; ++triangle) {
        // From specks to walls that run past the eye.
        const float reach = triangle % 50 == 0 ? 20 : triangle % 2 == 0 ? 1.5F : 0.1F;
        const vec3 centre = random.inBox({-9, -6, -12}, {9, 6, 1});
        const vec3 a = centre + random.inBox(vec3(-reach), vec3(reach));
        const vec3 b = centre + random.inBox(vec3(-reach), vec3(reach));
        soup.add(a, b, centre);
    }
    return soup;
}

TEST(Sieve, KeepsWhatRaysThroughThePixelsMeetAndLittleElse) {
    Random random(1);
    const Camera camera(Frame(), kSize);
    const ViewUniforms& view = camera.uniforms;
    std::size_t met = 0;
    std::size_t kept = 0;
    for (int round = 0; round < 8; ++round) {
        const Soup soup = randomSoup(random);
        Sieves sieves(1 + round % 4);
        const auto source = [&](std::size_t, const Sieve&, std::vector<vec3>&) {
            return Sieve::Batch{soup.positions, soup.indices, view.clipFromWorld};
        };
        // The strips' widths follow from the view before.
        sieves.siftView(1, source, kSize, 1 / view.pixelAngle);
        sieves.clear();
        // A second time, all that is hidden is known.
        const Sieves::Range range =
            sieves.siftView(2, source, kSize, 1 / view.pixelAngle)[1].value_or(Sieves::Range());
        std::set<std::uint32_t> nearest;
        for (int pixel = 0; pixel < kSize.x * kSize.y; ++pixel) {
            const vec2 place = vec2(pixel % kSize.x, pixel / kSize.x) + 0.5F - vec2(kSize) / 2.0F;
            const Hit hit = cast(soup, {place * view.pixelAngle, -1});
            ASSERT_LE(sieves.depths()[pixel], hit.distance > 0 ? 0.05 / hit.distance : 0);
            if (hit.distance > 0) {
                nearest.insert(hit.triangle);
            }
        }
        for (const std::uint32_t triangle : nearest) {
            EXPECT_EQ(std::ranges::count(sieves.indices(), triangle), 2);
        }
        met += nearest.size();
        kept += range.count / 3;
    }
    EXPECT_GT(met, 60U);
    EXPECT_LT(kept, met * 5 / 4);
}

TEST(Sieve, ALongSliverIsNeverFoundNearerThanItIs) {
    Random random(2);
    const Camera camera(Frame(), kSize);
    const ViewUniforms& view = camera.uniforms;
    int covered = 0;
    for (int round = 0; round < 300; ++round) {
        // The edge of a rail that runs past the eye.
        const vec3 near = random.inBox({1, 1, -1}, {2, 2, 0});
        const vec3 far = near - vec3(0, 0, 12);
        Soup soup;
        soup.add(near, far, far + random.inBox({0.01F, -0.1F, 0}, {0.1F, -0.01F, 0}));
        Sieve sieve;
        sieve.start(kSize, 1 / view.pixelAngle);
        std::vector<std::uint32_t> shown;
        sieve.add({soup.positions, soup.indices, view.clipFromWorld}, shown);
        for (int pixel = 0; pixel < kSize.x * kSize.y; ++pixel) {
            if (const float depth = sieve.depths()[pixel]; depth > 0) {
                const vec2 place =
                    vec2(pixel % kSize.x, pixel / kSize.x) + 0.5F - vec2(kSize) / 2.0F;
                const double distance = cast(soup, {place * view.pixelAngle, -1}).distance;
                ASSERT_TRUE(distance > 0 && depth <= 0.05 / distance) << round;
                ++covered;
            }
        }
    }
    EXPECT_GT(covered, 100);
}

TEST(Sieve, OnlyWhatIsOpaqueHidesAndAMirroredBatchShowsItsOtherSide) {
    const Camera camera(Frame(), kSize);
    const mat4& clip = camera.uniforms.clipFromWorld;
    Soup wall;
    wall.add({-90, -50, -2}, {90, -50, -2}, {0, 90, -2});
    const Bounds behind{{-1, -1, -5}, {1, 1, -4}};
    const auto outcome = [&](Sieve::Front front, bool isOpaque) {
        Sieve sieve;
        sieve.start(kSize, 1 / camera.uniforms.pixelAngle);
        std::vector<std::uint32_t> shown;
        sieve.add({wall.positions, wall.indices, clip, front, isOpaque}, shown);
        EXPECT_TRUE(sieve.mayShow({{-1, -1, -5}, {1, 1, -1.9F}}, clip));
        return std::pair(shown.size(), sieve.mayShow(behind, clip));
    };
    EXPECT_EQ(outcome(Sieve::Front::Anticlockwise, true), std::pair(1UL, false));
    EXPECT_EQ(outcome(Sieve::Front::Both, false), std::pair(1UL, true));
    EXPECT_EQ(outcome(Sieve::Front::Clockwise, true), std::pair(0UL, true));
}

TEST(Sieve, TheDriverIsSparedWhatIsHiddenButNotWhatShowsThroughASlit) {
    Stage stage;
    stage.sky.sunDirection = glm::normalize(vec3(0, 0.2F, 1));
    stage.frame.view = {.position = {0, 2, 0}, .fieldOfView = radians(40)};
    stage.add({{-9, 0, -4}, {-0.03F, 9, -3.99F}}, matt({0, 0.5F, 0}));
    stage.add({{0.03F, 0, -4}, {9, 9, -3.99F}}, matt({0, 0.5F, 0}));
    Material lamp = matt(vec3(0));
    lamp.emission = {1, 0, 0};
    stage.add({{-1, 1, -9}, {1, 3, -8}}, lamp);
    const auto triangles = [&] {
        Renderer& renderer = stage.open(Quality::Low, {129, 129});
        stage.draw();
        stage.draw();
        return renderer.statistics().triangles;
    };
    const int alone = triangles();
    EXPECT_GT(stage.radianceToward({0, 2, -8}).r, 0.5F);
    for (float x = 1; x < 2; x += 0.1F) {
        stage.add({{x, 1, -7}, {x + 0.08F, 3, -6}}, lamp);
    }
    EXPECT_EQ(triangles(), alone);
}

TEST(MovingShadows, AreDrawnOnlyWhereTheyShowAndAtOnceWhenTheyDo) {
    Stage stage;
    stage.sky.sunDirection = glm::normalize(vec3(-4, 1, 0));
    stage.addFloor(matt(vec3(0.5F)));
    Renderer& renderer = stage.open(Quality::Low);
    const ModelId box = renderer.addModel(boxModel({{-8, 1, -1}, {-7, 2, 1}}, matt(vec3(1))));
    stage.frame.instances = {{.model = box}};
    // The box itself is in neither view. Shadows are redrawn every other frame.
    const auto look = [&](vec3 eye) {
        stage.frame.view = {.position = eye, .pitch = radians(-90), .fieldOfView = radians(20)};
        stage.draw();
        return renderer.statistics().triangles;
    };
    const vec3 away(-1, 5, 8);
    look(away);
    const int without = look(away);
    for (int round = 0; round < 2; ++round) {
        for (int wait = 0; wait < 2 + round; ++wait) {
            EXPECT_EQ(look(away), without);
        }
        const float sunlit = stage.radianceToward({away.x, 0, away.z}).g;
        look({-1, 5, 0});
        EXPECT_LT(stage.radianceToward({-1, 0, 0}).g, 0.3F * sunlit);
    }
}

}  // namespace
}  // namespace salt::inline engine::render
