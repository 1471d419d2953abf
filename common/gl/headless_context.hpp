#pragma once

#include <string>

namespace salt::gl {

enum class Device {
    Software,  ///< Mesa's CPU renderer: the only one whose results are promised to be exact
    Gpu,
    Fastest,  ///< a GPU if there is one
};

/// An OpenGL 4.5 core context with no window, current on the creating thread while it lives.
/// Each thread may have its own.
class HeadlessContext {
  public:
    /// Takes the first device of that kind that offers such a context.
    explicit HeadlessContext(Device device);
    HeadlessContext(const HeadlessContext&) = delete;
    HeadlessContext& operator=(const HeadlessContext&) = delete;
    ~HeadlessContext();

    /// The vendor, the renderer and the driver's version. Call it on the creating thread.
    std::string description() const;

  private:
    void* display_ = nullptr;
    void* context_ = nullptr;
};

}  // namespace salt::gl
