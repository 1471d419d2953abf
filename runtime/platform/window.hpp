#pragma once

#include <cstdint>
#include <memory>
#include <optional>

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
    /// False while it is minimised or hidden.
    bool isVisible() const;
    /// Of the display that it is on, in hertz, if that is known.
    std::optional<int> refreshRate() const;
    bool isFullscreen() const;
    void setFullscreen(bool fullscreen);

    /// Shows the back buffer.
    void swap();
    /// In place of a frame: sleeps until there is an event, or for a moment.
    static void idle();

  private:
    SdlSubsystem video_;
    std::unique_ptr<SDL_Window, void (*)(SDL_Window*)> window_;
    std::unique_ptr<void, void (*)(void*)> context_;
};

}  // namespace salt::platform
