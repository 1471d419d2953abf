#include "runtime/engine/render/occlusion.hpp"

#include <gtest/gtest.h>

#include <algorithm>

#include "common/math/random.hpp"

namespace salt::inline engine::render {
namespace {

Camera cameraAt(vec3 position, float yaw = 0, float pitch = 0) {
    Frame frame;
    frame.view.position = position;
    frame.view.yaw = yaw;
    frame.view.pitch = pitch;
    frame.view.fieldOfView = radians(60);
    return {frame, {640, 360}};
}

Bounds cubeAt(vec3 centre, float half = 0.5F) {
    return {centre - half, centre + half};
}

/// By clipping the line against the three pairs of faces.
bool blocks(const Occluder& occluder, vec3 from, vec3 to) {
    const mat4 back = orientation(-occluder.yaw);
    const vec3 start = transformDirection(back, from - occluder.centre);
    const vec3 course = transformDirection(back, to - from);
    const vec3 first = (-occluder.size / 2.0F - start) / course;
    const vec3 second = (occluder.size / 2.0F - start) / course;
    const vec3 in = glm::min(first, second);
    const vec3 out = glm::max(first, second);
    return std::max({in.x, in.y, in.z, 0.0F}) <= std::min({out.x, out.y, out.z, 1.0F});
}

TEST(Occlusion, APileHidesWhatNeitherOfItsBoxesDoes) {
    const std::vector<Occluder> pile = {{{0, 1, -6}, {8, 2, 2}, 0}, {{0, 3, -6}, {8, 2, 2}, 0}};
    const Camera camera = cameraAt({0, 2, 0});
    const Bounds behind = cubeAt({0, 2, -20}, 2);
    EXPECT_TRUE(Occlusion(pile, camera).hides(behind));
    EXPECT_FALSE(Occlusion(std::span(pile).first(1), camera).hides(behind));
    EXPECT_FALSE(Occlusion(pile, camera).hides(cubeAt({0, 2, -3})));
    EXPECT_FALSE(Occlusion(pile, camera).hides(cubeAt({16.5F, 2, -20})));
    EXPECT_FALSE(Occlusion(pile, camera).hides(cubeAt({0, 0, 0}, 50)));
}

TEST(Occlusion, AWallThatRunsPastTheEyeHidesItsFarSide) {
    const std::vector<Occluder> wall = {{{2, 5, 0}, {0, 10, 100}, 0}};
    const Camera camera = cameraAt({0, 2, 0});
    const Bounds beyond{{4, 1, -30}, {9, 3, -5}};
    EXPECT_TRUE(Occlusion(wall, camera).hides(beyond));
    EXPECT_FALSE(Occlusion(wall, camera).hides({{-9, 1, -30}, {-4, 3, -5}}));
    const Camera image = camera.mirrored(0, {320, 180});
    EXPECT_TRUE(Occlusion(wall, image).hides({{4, 7, -30}, {5, 8, -20}}));
    EXPECT_FALSE(Occlusion(wall, image).hides({{-5, 7, -30}, {-4, 8, -20}}));
}

TEST(Occlusion, NeverHidesAPointThatARayReaches) {
    Random random(3);
    int hidden = 0;
    for (int view = 0; view < 100; ++view) {
        const vec3 turns = random.inBox({-kPi, -0.5F, -kPi}, {kPi, 0.5F, kPi});
        const vec3 centre = lookDirection(turns.x) * random.range(3, 9);
        const std::vector<Occluder> block = {{centre, random.inBox(vec3(0), vec3(9)), turns.z}};
        const Camera camera = cameraAt(vec3(0), turns.x, turns.y);
        const Occlusion occlusion(block, camera);
        for (int trial = 0; trial < 40; ++trial) {
            const vec3 at = centre * 2.0F + random.inBox(vec3(-9), vec3(9));
            const Bounds box = cubeAt(at, random.range(0.01F, 2));
            if (!camera.sees(box) || !occlusion.hides(box)) {
                continue;
            }
            ++hidden;
            for (int sample = 0; sample < 30; ++sample) {
                const vec3 point = random.inBox(box.min, box.max);
                EXPECT_TRUE(!camera.sees({point, point}) || blocks(block[0], vec3(0), point));
            }
        }
    }
    EXPECT_GT(hidden, 300);
}

}  // namespace
}  // namespace salt::inline engine::render
