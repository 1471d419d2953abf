#pragma once

#include <memory>

#include "common/core/error.hpp"

// The device is the context that is current: a platform::Window's, or a HeadlessContext.
namespace salt::inline engine::device {

/// Draws with no window, on the first GPU that will, and else in software.
class HeadlessContext {
  public:
    HeadlessContext();

  private:
    std::shared_ptr<void> context_;
};

/// The driver refuses a shader, which is no fault of a cache.
class ShaderError : public Error {
  public:
    using Error::Error;
};

/// Waits until all that was drawn is finished. In a window, a FrameQueue sets the pace instead.
void finish();

}  // namespace salt::inline engine::device
