#pragma once

#include <functional>
#include <memory>
#include <optional>

namespace salt::inline engine::device {

/// What one frame took, in seconds. Waiting for the display or an earlier frame is no part of it.
struct FrameCost {
    double began = 0;  ///< by `platform::now`
    float cpu = 0;     ///< until its last command was given
    float gpu = 0;     ///< from the start of its first command to the end of its last
    float whole = 0;   ///< until its pixels were finished
};

/// Lets the CPU prepare one frame while the GPU draws the one before, and no more than that, since
/// each frame that waits delays the player's input. So a frame's cost is known one frame late.
/// The context must outlive it.
class FrameQueue {
  public:
    FrameQueue();
    FrameQueue(const FrameQueue&) = delete;
    FrameQueue& operator=(const FrameQueue&) = delete;
    ~FrameQueue();

    /// Shows the frame that was begun at the time `began`: `draw` does its work off screen, and
    /// `present` copies it to the window and swaps. Waits for the frame before, and gives its cost.
    std::optional<FrameCost> show(double began, const std::function<void()>& draw,
                                  const std::function<void()>& present);
    /// Waits for the frame that was shown last, if its cost has not been given yet.
    std::optional<FrameCost> drain();

  private:
    struct Frame;

    std::unique_ptr<Frame> current_;
    std::unique_ptr<Frame> earlier_;
};

}  // namespace salt::inline engine::device
