#pragma once

#include <memory>
#include <string>

#include "common/core/error.hpp"

// The device is the context that is current: a platform::Window's, or a HeadlessContext. This
// folder's headers keep to what WebGL 2 can do or emulate; docs/rendering.md says how.
namespace salt::inline engine::device {

/// Draws with no window, on the first GPU that will, and else in software.
class HeadlessContext {
  public:
    HeadlessContext();

  private:
    std::shared_ptr<void> context_;
};

/// What differs between devices, and cannot be emulated.
struct Capabilities {
    std::string name;
    bool isSoftware = false;
    /// Of a Target whose samples shaders read and mask one by one. WebGL 2 has 0.
    int mostSamples = 0;
    int mostLayers = 0;  ///< of an array texture
};

Capabilities capabilities();
bool namesSoftware(std::string_view driver);

/// The driver refuses a shader, which is no fault of a cache.
class ShaderError : public Error {
  public:
    using Error::Error;
};

/// Waits until all that was drawn is finished. In a window, a FrameQueue sets the pace instead.
void finish();

}  // namespace salt::inline engine::device
