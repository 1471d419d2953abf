#pragma once

#include <cstdint>
#include <memory>

#include "common/math/vectors.hpp"

struct SDL_Window;

namespace salt::platform {

/// Keeps some of SDL's subsystems running.
class SdlSubsystem {
  public:
    explicit SdlSubsystem(std::uint32_t flags);
    SdlSubsystem(const SdlSubsystem&) = delete;
    SdlSubsystem& operator=(const SdlSubsystem&) = delete;
    ~SdlSubsystem();

    bool started() const { return started_; }

  private:
    std::uint32_t flags_;
    bool started_;
};

/// A window whose OpenGL 4.5 core context is current while it lives.
class Window {
  public:
    /// Fails, saying what to do instead, if there is no display.
    explicit Window(ivec2 size);

    /// In pixels.
    ivec2 size() const;
    void setFullscreen(bool fullscreen);
    void swap();

  private:
    SdlSubsystem video_;
    std::unique_ptr<SDL_Window, void (*)(SDL_Window*)> window_;
    std::unique_ptr<void, void (*)(void*)> context_;
};

}  // namespace salt::platform
