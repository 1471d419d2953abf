#include "runtime/engine/device/frame_queue.hpp"

#include <epoxy/gl.h>
#include <gtest/gtest.h>

#include "common/gl/headless_context.hpp"
#include "runtime/engine/device/gpu.hpp"
#include "runtime/engine/device/target.hpp"
#include "runtime/platform/clock.hpp"

namespace salt::inline engine::device {
namespace {

bool hasPassed(GLsync fence) {
    GLint status = 0;
    glGetSynciv(fence, GL_SYNC_STATUS, 1, nullptr, &status);
    return status == GL_SIGNALED;
}

TEST(FrameQueue, GivesEachCostOnceAndAFrameLateWhenThatFrameIsFinished) {
    const gl::HeadlessContext context(gl::Device::Software);
    Gpu gpu;
    const Program program = gpu.buildScreen("shaders/post/bloom.frag.glsl");
    const Target target(ivec2(512), {Format::Rgba16F});
    FrameQueue queue;
    std::vector<double> began;
    std::vector<GLsync> drawn;
    const auto expectCostOf = [&](std::size_t frame, const std::optional<FrameCost>& given) {
        const FrameCost cost = given.value_or(FrameCost());
        EXPECT_EQ(cost.began, began.at(frame));
        EXPECT_TRUE(hasPassed(drawn.at(frame)));
        EXPECT_GT(cost.gpu, 0);
        EXPECT_GE(cost.whole, cost.cpu);
        EXPECT_LE(cost.began + cost.whole, platform::now() + 1e-3);
    };
    for (std::size_t frame = 0; frame < 4; ++frame) {
        const auto draw = [&] {
            target.bind();
            Gpu::use(program);
            gpu.drawScreen();
            drawn.push_back(glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0));
        };
        const auto cost = queue.show(began.emplace_back(platform::now()), draw, [] {});
        if (frame == 0) {
            EXPECT_FALSE(cost);
        } else {
            expectCostOf(frame - 1, cost);
        }
    }
    expectCostOf(3, queue.drain());
    EXPECT_FALSE(queue.drain());
    EXPECT_EQ(glGetError(), GL_NO_ERROR);
}

}  // namespace
}  // namespace salt::inline engine::device
