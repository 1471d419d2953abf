#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "baker/kinds/light/gather.hpp"
#include "baker/kinds/light/light_kind.hpp"
#include "common/cache/light/light_maps.hpp"
#include "common/math/random.hpp"
#include "tests/runtime/engine/render/stage.hpp"

namespace salt::inline engine::render {
namespace {

using namespace kinds::light;
using namespace pipeline;

void traceLightInto(Stage& stage) {
    const Lighting lighting{stage.sky.sunDirection,
                            stage.sky.sunColour,
                            [&](vec3) { return stage.sky.ambient; },
                            {},
                            16,
                            2};
    for (const OutputFile& file : traceLight(stage.level, stage.model, lighting, 1, 5)) {
        stage.files[file.path] = Bytes(file.contents.begin(), file.contents.end());
    }
}

TEST(BakedLight, TheBakedDepthMapsGiveThePictureThatDrawnOnesDo) {
    const auto picture = [](const std::vector<std::string>& dropped) {
        Stage stage;
        stage.sky.sunDirection = glm::normalize(vec3(-1, 0.5F, 0.4F));
        stage.sky.ambient = vec3(0.3F);
        stage.sky.rain = 1;
        Material porous = matt(vec3(0.5F));
        porous.wetness = 1;
        stage.addFloor(porous);
        Random random(3);
        for (int box = 0; box < 12; ++box) {
            const vec3 corner = random.inBox({-9, 0, -9}, {7, 3, 7});
            stage.add({corner, corner + random.inBox(vec3(0.3F), vec3(2))}, porous);
        }
        traceLightInto(stage);
        for (const std::string& path : dropped) {
            EXPECT_EQ(stage.files.erase(path), 1);
        }
        stage.frame.view = {.position = {0, 7, 11}, .pitch = radians(-40)};
        stage.open(Quality::Low);
        stage.draw();
        return stage.radiance.pixels;
    };
    const std::vector<vec4> baked = picture({});
    const std::vector<vec4> drawn = picture({kSunDepthPath, kRainDepthPath});
    int differing = 0;
    for (std::size_t index = 0; index < baked.size(); ++index) {
        differing += glm::distance(baked[index], drawn[index]) > 0.02F ? 1 : 0;
    }
    EXPECT_LT(differing, 16);
}

TEST(BakedLight, AClosedRoomStaysDarkUntilItsRoofComesOff) {
    const auto meanInside = [](bool roofed) {
        Stage stage;
        stage.sky.sunDirection = glm::normalize(vec3(1, 0.6F, 0.3F));
        stage.sky.ambient = vec3(1);
        const Material white = matt(vec3(0.8F));
        stage.addFloor(white);
        for (const float side : {-3.13F, 2.9F}) {
            stage.add({{side, 0, -3.1F}, {side + 0.1F, 3, 3}}, white);
            stage.add({{-3.13F, 0, side}, {3, 3, side + 0.1F}}, white);
        }
        if (roofed) {
            stage.add({{-3.13F, 3, -3.13F}, {3, 3.1F, 3}}, white);
        }
        traceLightInto(stage);
        stage.open(Quality::Low, {32, 32});
        float sum = 0;
        for (const float yaw : {0.0F, 90.0F, 180.0F, 270.0F}) {
            stage.frame.view = {{0, 1.5F, 0}, radians(yaw), 0, 0, radians(90)};
            stage.draw();
            for (const vec4& pixel : stage.radiance.pixels) {
                sum += pixel.g / (4 * 32 * 32);
            }
        }
        return sum;
    };
    EXPECT_LT(meanInside(true), 0.005F);
    EXPECT_GT(meanInside(false), 0.4F);
}

TEST(BakedYard, EveryPresetIsFiniteQuietAndWithinBudget) {
    const gl::HeadlessContext context(gl::Device::Software);
    failOnDriverMessages();
    const Cache cache(test::bakedCache("yard"));
    const Level level = readLevel(cache.readJson(kLevelPath));
    Frame frame;
    // A size that no halving divides.
    const ivec2 size(83, 47);
    Renderer renderer(cache, level, {Quality::High, size});
    const LevelCamera& lane = level.camera("lane");
    frame.lights = {{.position = lane.position}};
    for (const Quality preset : {Quality::High, Quality::Ultra, Quality::Medium, Quality::Low}) {
        renderer.setOptions({preset, size});
        for (const float pitch : {0.0F, -90.0F, 90.0F}) {
            frame.view = {.position = lane.position, .yaw = lane.yaw, .pitch = radians(pitch)};
            frame.time += 0.02;
            renderer.draw(frame);
            for (const vec4& pixel : renderer.readRadiance().pixels) {
                ASSERT_TRUE(std::isfinite(pixel.r + pixel.g + pixel.b));
                ASSERT_GE(std::min({pixel.r, pixel.g, pixel.b}), 0);
            }
            EXPECT_LE(renderer.statistics().drawCalls, 150);
        }
    }
    EXPECT_LE(renderer.statistics().programs, 26) << "effects and the HUD need four of the thirty";
    EXPECT_EQ(renderer.statistics().lateCompiles, 0);
}

}  // namespace
}  // namespace salt::inline engine::render
