#include <epoxy/gl.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <bit>
#include <cmath>

#include "common/cache/cache.hpp"
#include "common/gl/headless_context.hpp"
#include "runtime/shooter/sim/bot.hpp"
#include "runtime/shooter/view/cameras.hpp"
#include "runtime/shooter/view/picture.hpp"
#include "runtime/stealth/view/renderer.hpp"
#include "tests/support/poison.hpp"
#include "tests/support/support.hpp"

namespace salt::test {
namespace {

using Pictures = std::vector<std::pair<std::string, Image<Rgba8>>>;

void expectNoChangeByPoison(const std::function<Pictures()>& draw) {
    const gl::HeadlessContext context(gl::Device::Software);
    const Pictures clean = draw();
    const PoisonedMemory poison;
    const Pictures poisoned = draw();
    EXPECT_EQ(glGetError(), GL_NO_ERROR);
    for (std::size_t index = 0; index < clean.size(); ++index) {
        const auto& [name, picture] = clean[index];
        EXPECT_NE(std::ranges::min(picture.pixels), std::ranges::max(picture.pixels)) << name;
        EXPECT_TRUE(picture.pixels == poisoned.at(index).second.pixels) << name;
    }
}

TEST(UnwrittenMemory, IsPoisonedInEveryKindOfObject) {
    const gl::HeadlessContext context(gl::Device::Software);
    const PoisonedMemory poison;
    const render::Target target(ivec2(2),
                                {render::Format::Rgba16F, render::Format::Rgba8,
                                 render::Format::Rg32Ui, render::Format::Depth32F},
                                0, 2);
    const auto firstWord = [](GLuint texture, int level, GLenum channels, GLenum type) {
        std::array<std::uint32_t, 4> words{};
        glGetTextureImage(texture, level, channels, type, sizeof words, words.data());
        return words[0];
    };
    EXPECT_TRUE(
        std::isnan(std::bit_cast<float>(firstWord(target.texture().name(), 1, GL_RED, GL_FLOAT))));
    EXPECT_NE(firstWord(target.texture(1).name(), 0, GL_RED, GL_FLOAT), 0);
    EXPECT_NE(firstWord(target.texture(2).name(), 0, GL_RED_INTEGER, GL_UNSIGNED_INT), 0);
    EXPECT_NE(firstWord(target.texture(3).name(), 0, GL_DEPTH_COMPONENT, GL_FLOAT), 0);

    const render::Target sampled(ivec2(2), {render::Format::Depth32F}, 4);
    glClearTexImage(target.texture(3).name(), 0, GL_DEPTH_COMPONENT, GL_FLOAT, nullptr);
    target.copyDepth(sampled);
    EXPECT_NE(firstWord(target.texture(3).name(), 0, GL_DEPTH_COMPONENT, GL_FLOAT), 0);

    const device::Buffer buffer;
    float value = 0;
    buffer.stream(nullptr, sizeof value);
    glGetNamedBufferSubData(buffer.name(), 0, sizeof value, &value);
    EXPECT_TRUE(std::isnan(value));
}

class UnwrittenMemoryAt : public testing::TestWithParam<Quality> {};

TEST_P(UnwrittenMemoryAt, NeverShowsInALevel) {
    const Cache cache(bakedCache("port"));
    const shooter::sim::World world = shooter::sim::loadWorld(cache);
    shooter::sim::Bot bot(world);
    shooter::view::Shown shown{shooter::sim::startGame(world)};
    shooter::sim::State& state = shown.state;
    const game::Settings settings;
    const Quality preset = GetParam();
    const auto next = static_cast<Quality>((static_cast<int>(preset) + 1) % 4);
    // The first shot, for the rifle's flash and a machine in view.
    while (state.score.shots == 0) {
        ASSERT_FALSE(bot.hasEnded(state));
        shown.events.clear();
        step(world, bot.nextInput(state), state, shown.events);
    }
    const render::View standing{state.player.eye(), state.player.yaw, state.player.pitch};
    render::View lying = standing;
    lying.position.y = world.level.ground.max.y + 0.03F;
    const render::View quay = shooter::view::viewOf(world.level.camera("title"));

    expectNoChangeByPoison([&] {
        shooter::view::Picture picture(cache, world, shown, {preset, {64, 36}}, nullptr);
        Pictures pictures;
        double time = 0;
        const auto draw = [&](const char* name, const render::View& view) {
            shown.view = view;
            picture.show({.settings = settings, .time = time += 0.02, .played = 0.02F});
            picture.draw();
            pictures.emplace_back(name, picture.read());
        };
        draw("first, with the eye under 5 cm", lying);
        draw("standing", standing);
        picture.setOptions({preset, {83, 41}});
        draw("resized, with the eye under 5 cm", lying);
        draw("resized, at the sea", quay);
        picture.setOptions({next, {83, 41}});
        draw("at the next preset, with the eye under 5 cm", lying);
        draw("at the next preset, standing", standing);
        return pictures;
    });
}

INSTANTIATE_TEST_SUITE_P(Presets, UnwrittenMemoryAt,
                         testing::Values(Quality::Low, Quality::Medium, Quality::High,
                                         Quality::Ultra),
                         [](const auto& preset) { return std::string(qualityName(preset.param)); });

TEST(UnwrittenMemory, NeverShowsInASpriteScene) {
    using namespace sprites;
    using namespace stealth::sim;
    using namespace stealth::view;
    const Cache cache(bakedCache("graveyard"));
    const ReadFile read = [&](const std::string& path) { return cache.read(path); };
    const Scene scene = readScene(read, "graveyard");
    const Stealth stealth(scene);
    const Cast cast = stealth.cast(stealth.start());
    expectNoChangeByPoison([&] {
        constexpr std::array kMethods = {Method::Raycast, Method::Packed, Method::ShadowMap};
        Pictures pictures;
        for (const Method method : kMethods) {
            Renderer renderer(scene, read, kMethods);
            for (const bool half : {false, true}) {
                // Each makes the targets anew, and the second reaches beyond the scene.
                for (const Area& view : {Area{{150, 220}, {310, 310}}, {{-21, 300}, {180, 451}}}) {
                    renderer.draw(cast, view, {method, half});
                    pictures.emplace_back(
                        fmt::format("{}, half: {}, at {}",
                                    kMethodNames.at(static_cast<int>(method)), half, view.low.x),
                        renderer.readPicture());
                }
            }
        }
        return pictures;
    });
}

}  // namespace
}  // namespace salt::test
