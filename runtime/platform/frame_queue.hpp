#pragma once

#include <cstdint>
#include <memory>
#include <optional>

#include "common/gl/objects.hpp"

namespace salt::platform {

/// What one frame took, in seconds. Waiting for the display or an earlier frame is no part of it.
struct FrameCost {
    double began = 0;  ///< by `now`
    float cpu = 0;     ///< until its last command was given
    float gpu = 0;     ///< from the start of its first command to the end of its last
    float whole = 0;   ///< until its pixels were finished
};

/// Lets the CPU prepare one frame while the GPU draws the one before, and no more than that, since
/// each frame that waits delays the player's input. So a frame's cost is known one frame late.
class FrameQueue {
  public:
    /// These two go round the frame's own drawing. `began` is when the work on the frame did.
    void beginDrawing(double began);
    void endDrawing();
    /// After the swap. Waits for the frame before, if there is one.
    std::optional<FrameCost> submit();
    /// Waits for the frame that was submitted last, if its cost has not been given yet.
    std::optional<FrameCost> drain();

  private:
    struct Frame {
        gl::Query start = gl::createTimestampQuery();
        gl::Query end = gl::createTimestampQuery();
        std::unique_ptr<void, void (*)(void*)> fence{nullptr, nullptr};
        std::int64_t given = 0;  ///< the GPU's clock, as the last command was given
        FrameCost cost;
    };

    Frame current_;
    Frame earlier_;
};

}  // namespace salt::platform
