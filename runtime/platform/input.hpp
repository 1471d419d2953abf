#pragma once

#include <array>
#include <memory>
#include <optional>

#include "runtime/platform/keys.hpp"
#include "runtime/platform/window.hpp"

union SDL_Event;

namespace salt::platform {

struct Event {
    /// Other is anything else that may call for a new picture, such as a change of size.
    enum class Type { Press, Repeat, Release, MouseMove, PadLost, FocusLost, Quit, Other };

    Type type = Type::Other;
    Key key = kNoKey;  ///< of a MouseMove, the left button if it is down
    bool withAlt = false;
    vec2 place{0};   ///< of the mouse, as a share of the window from its top left
    vec2 counts{0};  ///< by which the mouse moved, if it is captured
};

/// The keyboard, the mouse and the first gamepad, which may be plugged in at any time.
class Input {
  public:
    Input();
    ~Input();

    /// Looking for gamepads can be slow, so it is left until the first frame is on show.
    void watchGamepads();
    /// The next thing that has happened, if anything has.
    std::optional<Event> next();
    /// With y up, rising from 0 at the edge of a round dead zone.
    vec2 leftStick() const;
    vec2 rightStick() const;
    /// Hides the cursor and keeps it in the window, while that has the focus. Once a frame.
    void captureMouse(bool captures);

  private:
    struct Gamepad;

    std::optional<Event> translate(const SDL_Event& event);
    /// True if the one in use has gone.
    bool chooseGamepad();

    std::optional<SdlSubsystem> gamepads_;
    std::unique_ptr<Gamepad> gamepad_;
    std::array<bool, 2> triggers_{};
    bool captured_ = false;  ///< the mouse has been ours for a whole frame
};

}  // namespace salt::platform
