#include <epoxy/gl.h>
#include <gtest/gtest.h>

#include <filesystem>
#include <numeric>

#include "common/gl/headless_context.hpp"
#include "runtime/engine/device/context.hpp"
#include "runtime/engine/device/gpu.hpp"
#include "runtime/engine/device/shader_source.hpp"
#include "runtime/engine/device/target.hpp"
#include "tests/support/support.hpp"

namespace salt::inline engine::device {
namespace {

using Bindings = std::map<std::string, int>;

TEST(ShaderSource, ListsBindingsByName) {
    const ShaderSource blur("shaders/post/motion_blur.frag.glsl", {});
    EXPECT_EQ(blur.textureUnits, (Bindings{{"scene", 0}, {"sceneDepth", 16}}));
    EXPECT_EQ(blur.blockBindings, (Bindings{{"ViewBlock", 0}, {"WorldBlock", 2}}));
    EXPECT_EQ(blur.plainUniforms, (std::vector<std::string>{"earlierClipFromWorld", "shutter"}));
    EXPECT_EQ(ShaderSource("shaders/render/waves.glsl", {}).plainUniforms.at(0), "waves");
}

TEST(ShaderSource, LeavesNoBindingForTheDriverToRead) {
    for (const std::string folder : {"render", "post", "effects", "ui", "sprites"}) {
        for (const auto& file :
             std::filesystem::directory_iterator(test::sourcePath("shaders/" + folder))) {
            const std::string name = "shaders/" + folder + "/" + file.path().filename().string();
            const std::string text = ShaderSource(name, {}).text;
            EXPECT_FALSE(test::contains(text, "binding =") || test::contains(text, "binding="))
                << name;
        }
    }
}

class Device : public testing::Test {
  protected:
    void TearDown() override { EXPECT_EQ(glGetError(), GL_NO_ERROR); }

    gl::HeadlessContext context{gl::Device::Software};
    Gpu gpu;
};

TEST_F(Device, AProgramGetsItsTexturesAndUniformsAndRefusesAMisspeltOne) {
    const Program program = gpu.buildScreen("shaders/post/bloom.frag.glsl");
    const Target around = plainTexel({1, 0, 0, 1});
    const Target middle = plainTexel({0, 1, 0, 1});
    const Target result(ivec2(1), {Format::Rgba32F});
    result.bind();
    around.bindTexture(0);
    middle.bindTexture(1);
    Gpu::use(program);
    program.set("weights", vec2(0.75F, 0.25F));
    gpu.drawScreen();
    const vec4 mixed = result.readFloats(Target::Rows::FromTop).at(0, 0);
    EXPECT_NEAR(mixed.r, 0.75F, 1e-3);
    EXPECT_NEAR(mixed.g, 0.25F, 1e-3);
    EXPECT_THROW(program.set("weight", 1.0F), ShaderError);
}

TEST_F(Device, AListHoldsItsTexelsInOrderAtAnyLengthAndGrows) {
    List list(Format::R32Ui, 1024);
    for (const std::uint32_t count : {0, 1, 255, 256, 257, 512, 5000, 3}) {
        std::vector<std::uint32_t> given(count);
        std::iota(given.begin(), given.end(), 7 * count);
        list.set(given.data(), count * sizeof(std::uint32_t));
        list.bind(0);
        std::vector<std::uint32_t> held(20'000);
        glGetTexImage(GL_TEXTURE_2D, 0, GL_RED_INTEGER, GL_UNSIGNED_INT, held.data());
        held.resize(count);
        EXPECT_EQ(held, given);
    }
}

TEST_F(Device, AClearHeedsNoEarlierDrawState) {
    const Target target(ivec2(1), {Format::Rgba8, Format::Rgba8, Format::Depth32F});
    const float near = 1;
    const Rgba8 black{};
    target.texture(1).write(&black, ivec3(1));
    target.texture(2).write(&near, ivec3(1));
    Gpu::use(gpu.buildScreen("shaders/post/bloom.frag.glsl"), Blend::Paint, Depth::Test);
    target.clear(vec4(1), 1);
    target.clearDepth();
    float value = -1;
    glGetTextureImage(target.texture(1).name(), 0, GL_RED, GL_FLOAT, sizeof value, &value);
    EXPECT_EQ(value, 1);
    glGetTextureImage(target.texture(2).name(), 0, GL_DEPTH_COMPONENT, GL_FLOAT, sizeof value,
                      &value);
    EXPECT_EQ(value, 0);
}

}  // namespace
}  // namespace salt::inline engine::device
