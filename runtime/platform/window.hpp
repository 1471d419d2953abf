#pragma once

#include <cstdint>
#include <memory>
#include <optional>

#include "common/math/vectors.hpp"

union SDL_Event;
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

    /// Switches full screen on Alt+Enter and F11. True if the event was for that, and so means
    /// nothing to the game.
    bool takes(const SDL_Event& event, bool takesF11 = true);
    /// Whether a key is down, other than to switch full screen.
    bool isHeld(int scancode) const;

    /// Shows the back buffer.
    void swap();
    /// In place of a frame: sleeps until there is an event, or for a moment.
    static void idle();

  private:
    SdlSubsystem video_;
    std::unique_ptr<SDL_Window, void (*)(SDL_Window*)> window_;
    std::unique_ptr<void, void (*)(void*)> context_;
    int switchingKey_ = 0;  ///< the scancode that switched full screen, until it is let go
};

}  // namespace salt::platform
