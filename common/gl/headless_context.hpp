#pragma once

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
    explicit HeadlessContext(Device device);
    HeadlessContext(const HeadlessContext&) = delete;
    HeadlessContext& operator=(const HeadlessContext&) = delete;
    ~HeadlessContext();

  private:
    void* display_ = nullptr;
    void* context_ = nullptr;
};

}  // namespace salt::gl
