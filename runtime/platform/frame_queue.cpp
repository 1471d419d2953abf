#include "runtime/platform/frame_queue.hpp"

#include <epoxy/gl.h>

#include <algorithm>
#include <utility>

#include "runtime/platform/clock.hpp"

namespace salt::platform {
namespace {

std::int64_t timeOf(const gl::Query& query) {
    GLint64 nanoseconds = 0;
    glGetQueryObjecti64v(query, GL_QUERY_RESULT, &nanoseconds);
    return nanoseconds;
}

/// A GPU's clock may wrap round, which then costs one frame's measurement.
float secondsBetween(std::int64_t from, std::int64_t to) {
    return static_cast<float>(std::max<std::int64_t>(to - from, 0)) * 1e-9F;
}

}  // namespace

void FrameQueue::beginDrawing(double began) {
    current_.cost.began = began;
    glQueryCounter(current_.start, GL_TIMESTAMP);
}

void FrameQueue::endDrawing() {
    glQueryCounter(current_.end, GL_TIMESTAMP);
    // Otherwise the commands could lie unsent while the driver waits for a buffer of the window.
    glFlush();
    glGetInteger64v(GL_TIMESTAMP, &current_.given);
    current_.cost.cpu = static_cast<float>(now() - current_.cost.began);
}

std::optional<FrameCost> FrameQueue::submit() {
    current_.fence = {glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0),
                      [](void* fence) { glDeleteSync(static_cast<GLsync>(fence)); }};
    const std::optional<FrameCost> cost = drain();
    std::swap(current_, earlier_);
    return cost;
}

std::optional<FrameCost> FrameQueue::drain() {
    if (!earlier_.fence) {
        return std::nullopt;
    }
    constexpr GLuint64 kLongestWait = 60'000'000'000;  // nanoseconds
    glClientWaitSync(static_cast<GLsync>(earlier_.fence.get()), GL_SYNC_FLUSH_COMMANDS_BIT,
                     kLongestWait);
    earlier_.fence.reset();
    const std::int64_t start = timeOf(earlier_.start);
    const std::int64_t end = timeOf(earlier_.end);
    FrameCost cost = earlier_.cost;
    cost.gpu = secondsBetween(start, end);
    cost.whole = cost.cpu + secondsBetween(std::max(start, earlier_.given), end);
    return cost;
}

}  // namespace salt::platform
