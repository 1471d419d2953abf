#include "runtime/platform/input.hpp"

#include <SDL.h>

#include <algorithm>
#include <utility>

namespace salt::platform {
namespace {

using Type = Event::Type;

constexpr float kDeadZone = 0.18F;
constexpr int kTriggerPoint = SDL_JOYSTICK_AXIS_MAX / 4;

/// As a share of the window, whose points need not be pixels.
vec2 placeInWindow(Uint32 window, int x, int y) {
    ivec2 size(1);
    SDL_GetWindowSize(SDL_GetWindowFromID(window), &size.x, &size.y);
    return (vec2(x, y) + 0.5F) / vec2(glm::max(size, 1));
}

/// Some mice and gamepads have more buttons than there are Keys for.
Event pressOf(bool isDown, Key key, Key end, vec2 place = vec2(0)) {
    return key < end
               ? Event{.type = isDown ? Type::Press : Type::Release, .key = key, .place = place}
               : Event{};
}

}  // namespace

struct Input::Gamepad {
    std::unique_ptr<SDL_GameController, void (*)(SDL_GameController*)> device;

    vec2 stick(SDL_GameControllerAxis across, SDL_GameControllerAxis down) const {
        const vec2 lean = vec2(SDL_GameControllerGetAxis(device.get(), across),
                               -SDL_GameControllerGetAxis(device.get(), down)) /
                          float{SDL_JOYSTICK_AXIS_MAX};
        const float length = std::max(glm::length(lean), kDeadZone);
        return lean / length * std::min((length - kDeadZone) / (1 - kDeadZone), 1.0F);
    }
};

Input::Input() = default;

Input::~Input() = default;

void Input::watchGamepads() {
    if (!gamepads_) {
        gamepads_.emplace(SDL_INIT_GAMECONTROLLER);
    }
}

vec2 Input::leftStick() const {
    return gamepad_ ? gamepad_->stick(SDL_CONTROLLER_AXIS_LEFTX, SDL_CONTROLLER_AXIS_LEFTY)
                    : vec2(0);
}

vec2 Input::rightStick() const {
    return gamepad_ ? gamepad_->stick(SDL_CONTROLLER_AXIS_RIGHTX, SDL_CONTROLLER_AXIS_RIGHTY)
                    : vec2(0);
}

void Input::captureMouse(bool captures) {
    captures = captures && SDL_GetKeyboardFocus() != nullptr;
    // Taking the mouse moves it, so the frame after that is not listened to.
    captured_ = captures && SDL_GetRelativeMouseMode() == SDL_TRUE;
    SDL_SetRelativeMouseMode(captures ? SDL_TRUE : SDL_FALSE);
}

bool Input::chooseGamepad() {
    const bool isLost =
        gamepad_ && SDL_GameControllerGetAttached(gamepad_->device.get()) == SDL_FALSE;
    if (isLost) {
        gamepad_.reset();
        triggers_ = {};
    }
    for (int index = 0; index < SDL_NumJoysticks() && !gamepad_; ++index) {
        if (SDL_GameController* device = SDL_GameControllerOpen(index)) {
            gamepad_ = std::make_unique<Gamepad>(Gamepad{{device, SDL_GameControllerClose}});
        }
    }
    return isLost;
}

std::optional<Event> Input::translate(const SDL_Event& event) {
    switch (event.type) {
        case SDL_QUIT:
            return Event{Type::Quit};
        case SDL_WINDOWEVENT: {
            const bool isLost = event.window.event == SDL_WINDOWEVENT_FOCUS_LOST;
            captured_ &= !isLost;
            return Event{isLost ? Type::FocusLost : Type::Other};
        }
        case SDL_KEYDOWN:
            return Event{event.key.repeat != 0 ? Type::Repeat : Type::Press,
                         event.key.keysym.scancode, (event.key.keysym.mod & KMOD_ALT) != 0};
        case SDL_KEYUP:
            return Event{Type::Release, event.key.keysym.scancode};
        case SDL_MOUSEMOTION: {
            const SDL_MouseMotionEvent& motion = event.motion;
            const bool drags = (motion.state & SDL_BUTTON_LMASK) != 0;
            return Event{.type = Type::MouseMove,
                         .key = drags ? kMouseKeys + SDL_BUTTON_LEFT : kNoKey,
                         .place = placeInWindow(motion.windowID, motion.x, motion.y),
                         .counts = captured_ ? vec2(motion.xrel, motion.yrel) : vec2(0)};
        }
        case SDL_MOUSEBUTTONDOWN:
        case SDL_MOUSEBUTTONUP:
            return pressOf(event.button.state == SDL_PRESSED, kMouseKeys + event.button.button,
                           kPadKeys,
                           placeInWindow(event.button.windowID, event.button.x, event.button.y));
        case SDL_CONTROLLERBUTTONDOWN:
        case SDL_CONTROLLERBUTTONUP:
            return pressOf(event.cbutton.state == SDL_PRESSED, kPadKeys + event.cbutton.button,
                           kLeftTrigger);
        case SDL_CONTROLLERAXISMOTION: {
            const int trigger = event.caxis.axis - SDL_CONTROLLER_AXIS_TRIGGERLEFT;
            const bool isDown = event.caxis.value > kTriggerPoint;
            if (trigger >= 0 && std::exchange(triggers_.at(trigger), isDown) != isDown) {
                return pressOf(isDown, kLeftTrigger + trigger, kKeyCount);
            }
            return std::nullopt;
        }
        case SDL_JOYAXISMOTION:
            return std::nullopt;  // a stick at rest trembles
        case SDL_CONTROLLERDEVICEADDED:
        case SDL_CONTROLLERDEVICEREMOVED:
            return Event{chooseGamepad() ? Type::PadLost : Type::Other};
        default:
            return Event{};
    }
}

std::optional<Event> Input::next() {
    for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
        if (const std::optional<Event> translated = translate(event)) {
            return translated;
        }
    }
    return std::nullopt;
}

}  // namespace salt::platform
