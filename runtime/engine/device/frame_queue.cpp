#include "runtime/engine/device/frame_queue.hpp"

#include <epoxy/gl.h>

#include <algorithm>
#include <utility>

#include "runtime/engine/device/handle.hpp"
#include "runtime/platform/clock.hpp"

namespace salt::inline engine::device {
namespace {

Handle createTimestamp() {
    GLuint query = 0;
    glCreateQueries(GL_TIMESTAMP, 1, &query);
    return {query, [](GLuint name) { glDeleteQueries(1, &name); }};
}

std::int64_t timeOf(const Handle& query) {
    GLint64 nanoseconds = 0;
    glGetQueryObjecti64v(query.name(), GL_QUERY_RESULT, &nanoseconds);
    return nanoseconds;
}

/// A GPU's clock may wrap round, which then costs one frame's measurement.
float secondsBetween(std::int64_t from, std::int64_t to) {
    return static_cast<float>(std::max<std::int64_t>(to - from, 0)) * 1e-9F;
}

}  // namespace

struct FrameQueue::Frame {
    Handle start = createTimestamp();
    Handle end = createTimestamp();
    std::unique_ptr<std::remove_pointer_t<GLsync>, void (*)(GLsync)> fence{
        nullptr, [](GLsync sync) { glDeleteSync(sync); }};
    std::int64_t given = 0;  ///< the GPU's clock, as the last command was given
    FrameCost cost;
};

FrameQueue::FrameQueue()
    : current_(std::make_unique<Frame>()), earlier_(std::make_unique<Frame>()) {}

FrameQueue::~FrameQueue() = default;

std::optional<FrameCost> FrameQueue::show(double began, const std::function<void()>& draw,
                                          const std::function<void()>& present) {
    glQueryCounter(current_->start.name(), GL_TIMESTAMP);
    draw();
    glQueryCounter(current_->end.name(), GL_TIMESTAMP);
    // Otherwise the commands could lie unsent while the driver waits for a buffer of the window.
    glFlush();
    glGetInteger64v(GL_TIMESTAMP, &current_->given);
    current_->cost = {began, static_cast<float>(platform::now() - began)};
    present();
    current_->fence.reset(glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0));
    const std::optional<FrameCost> cost = drain();
    std::swap(current_, earlier_);
    return cost;
}

std::optional<FrameCost> FrameQueue::drain() {
    if (!earlier_->fence) {
        return std::nullopt;
    }
    constexpr GLuint64 kLongestWait = 60'000'000'000;  // nanoseconds
    glClientWaitSync(earlier_->fence.get(), GL_SYNC_FLUSH_COMMANDS_BIT, kLongestWait);
    earlier_->fence.reset();
    const std::int64_t start = timeOf(earlier_->start);
    const std::int64_t end = timeOf(earlier_->end);
    FrameCost cost = earlier_->cost;
    cost.gpu = secondsBetween(start, end);
    cost.whole = cost.cpu + secondsBetween(std::max(start, earlier_->given), end);
    return cost;
}

}  // namespace salt::inline engine::device
