#include "runtime/app/controls.hpp"

#include <SDL.h>

#include <algorithm>
#include <array>

namespace salt::app {
namespace {

using shooter::sim::Button;

constexpr float kTurnPerCount = radians(0.1F);
constexpr vec2 kStickTurn{radians(200), radians(130)};  // a second
/// The sight magnifies, so the mouse turns less to move the picture as far.
constexpr float kAimedTurn = 0.7F;
constexpr float kDeadZone = 0.18F;
constexpr float kTriggerPoint = 0.25F;
constexpr float kMenuLean = 0.5F;
constexpr float kFirstRepeat = 0.4F;  // seconds
constexpr float kNextRepeat = 0.09F;

template <typename From, typename To, std::size_t Count>
using Table = std::array<std::pair<From, To>, Count>;

constexpr Table<Action, Button, 8> kActionButtons = {{
    {Action::Jump, Button::Jump},
    {Action::Sprint, Button::Sprint},
    {Action::Crouch, Button::Crouch},
    {Action::Fire, Button::Fire},
    {Action::Aim, Button::Aim},
    {Action::Reload, Button::Reload},
    {Action::Melee, Button::Melee},
    {Action::Use, Button::Use},
}};

constexpr Table<int, Command, 14> kMenuKeys = {{
    {SDL_SCANCODE_UP, Command::Up},
    {SDL_SCANCODE_W, Command::Up},
    {SDL_SCANCODE_DOWN, Command::Down},
    {SDL_SCANCODE_S, Command::Down},
    {SDL_SCANCODE_LEFT, Command::Left},
    {SDL_SCANCODE_A, Command::Left},
    {SDL_SCANCODE_RIGHT, Command::Right},
    {SDL_SCANCODE_D, Command::Right},
    {SDL_SCANCODE_RETURN, Command::Accept},
    {SDL_SCANCODE_KP_ENTER, Command::Accept},
    {SDL_SCANCODE_SPACE, Command::Accept},
    {SDL_SCANCODE_ESCAPE, Command::Back},
    {SDL_SCANCODE_DELETE, Command::Erase},
    {SDL_SCANCODE_BACKSPACE, Command::Erase},
}};

constexpr Table<int, Button, 6> kPadButtons = {{
    {SDL_CONTROLLER_BUTTON_A, Button::Jump},
    {SDL_CONTROLLER_BUTTON_B, Button::Crouch},
    {SDL_CONTROLLER_BUTTON_X, Button::Reload},
    {SDL_CONTROLLER_BUTTON_Y, Button::Use},
    {SDL_CONTROLLER_BUTTON_LEFTSTICK, Button::Sprint},
    {SDL_CONTROLLER_BUTTON_RIGHTSTICK, Button::Melee},
}};

constexpr Table<int, Command, 8> kMenuPadButtons = {{
    {SDL_CONTROLLER_BUTTON_DPAD_UP, Command::Up},
    {SDL_CONTROLLER_BUTTON_DPAD_DOWN, Command::Down},
    {SDL_CONTROLLER_BUTTON_DPAD_LEFT, Command::Left},
    {SDL_CONTROLLER_BUTTON_DPAD_RIGHT, Command::Right},
    {SDL_CONTROLLER_BUTTON_A, Command::Accept},
    {SDL_CONTROLLER_BUTTON_B, Command::Back},
    {SDL_CONTROLLER_BUTTON_START, Command::Back},
    {SDL_CONTROLLER_BUTTON_X, Command::Erase},
}};

template <typename To, std::size_t Count>
std::optional<To> lookUp(const Table<int, To, Count>& table, int from) {
    const auto found = std::ranges::find(table, from, &std::pair<int, To>::first);
    return found == table.end() ? std::nullopt : std::optional(found->second);
}

bool isArrow(Command command) {
    return command <= Command::Right;
}

float share(int percent) {
    return static_cast<float>(percent) / 100;
}

/// As a share of the window, whose points need not be pixels.
vec2 placeInWindow(Uint32 window, int x, int y) {
    ivec2 size(1);
    SDL_GetWindowSize(SDL_GetWindowFromID(window), &size.x, &size.y);
    return (vec2(x, y) + 0.5F) / vec2(glm::max(size, 1));
}

}  // namespace

struct Controls::Gamepad {
    std::unique_ptr<SDL_GameController, void (*)(SDL_GameController*)> device;

    bool isDown(int button) const {
        return SDL_GameControllerGetButton(device.get(),
                                           static_cast<SDL_GameControllerButton>(button)) != 0;
    }
    float axis(SDL_GameControllerAxis which) const {
        return static_cast<float>(SDL_GameControllerGetAxis(device.get(), which)) /
               SDL_JOYSTICK_AXIS_MAX;
    }
    /// With y up, rising from 0 at the edge of a round dead zone.
    vec2 stick(SDL_GameControllerAxis across, SDL_GameControllerAxis down) const {
        const vec2 lean(axis(across), -axis(down));
        const float length = std::max(glm::length(lean), kDeadZone);
        return lean / length * std::min((length - kDeadZone) / (1 - kDeadZone), 1.0F);
    }
};

Controls::Controls(Menus& menus) : menus_(menus) {}

Controls::~Controls() = default;

void Controls::watchGamepads() {
    if (!gamepads_) {
        gamepads_.emplace(SDL_INIT_GAMECONTROLLER);
    }
}

void Controls::look(vec2 turn) {
    turn_ += turn * vec2(1, menus_.settings().invertLook != 0 ? -1 : 1);
}

void Controls::pause() {
    if (isPlaying()) {
        menus_.command(Command::Back);
    }
}

void Controls::releaseAll() {
    held_.reset();
    tapped_.reset();
    padHeld_ = {};
    padTapped_ = {};
}

void Controls::pressKey(Key key, bool repeats) {
    menus_.setUsesGamepad(false);
    if (key >= kKeyCount) {
        return;
    }
    if (isPlaying() && key != SDL_SCANCODE_ESCAPE) {
        held_.set(key);
        tapped_[key] = tapped_[key] || !repeats;
        freeCamera_ ^= key == SDL_SCANCODE_F1 && !repeats;
    } else if (menus_.awaitsKey()) {
        if (!repeats) {
            menus_.takeKey(key);
        }
    } else if (const auto command = lookUp(kMenuKeys, key);
               command && (!repeats || isArrow(*command))) {
        menus_.command(*command);
    }
}

void Controls::pressPadButton(int button) {
    menus_.setUsesGamepad(true);
    if (isPlaying() && button != SDL_CONTROLLER_BUTTON_START) {
        if (const auto pressed = lookUp(kPadButtons, button)) {
            padHeld_.buttons.set(*pressed);
            padTapped_.set(*pressed);
        }
    } else if (const auto command = lookUp(kMenuPadButtons, button)) {
        menus_.command(*command);
        steering_ = command;
        untilRepeat_ = kFirstRepeat;
    }
}

void Controls::handle(const SDL_Event& event, bool pausesWithoutFocus) {
    switch (event.type) {
        case SDL_QUIT:
            quit_ = true;
            break;
        case SDL_WINDOWEVENT:
            if (event.window.event == SDL_WINDOWEVENT_FOCUS_LOST) {
                releaseAll();
                captured_ = false;
                if (pausesWithoutFocus) {
                    pause();
                }
            }
            break;
        case SDL_KEYDOWN:
            pressKey(event.key.keysym.scancode, event.key.repeat != 0);
            break;
        case SDL_KEYUP:
            held_.reset(event.key.keysym.scancode);
            break;
        case SDL_MOUSEMOTION: {
            const SDL_MouseMotionEvent& motion = event.motion;
            if (!isPlaying()) {
                menus_.point(
                    (motion.state & SDL_BUTTON_LMASK) != 0 ? Pointing::Drag : Pointing::Move,
                    placeInWindow(motion.windowID, motion.x, motion.y));
            } else if (captured_) {
                look(-vec2(motion.xrel, motion.yrel) *
                     (kTurnPerCount * share(menus_.settings().mouseSensitivity)));
            }
            break;
        }
        case SDL_MOUSEBUTTONDOWN:
            if (!isPlaying() && !menus_.awaitsKey() && event.button.button == SDL_BUTTON_LEFT) {
                menus_.point(Pointing::Press,
                             placeInWindow(event.button.windowID, event.button.x, event.button.y));
            } else {
                pressKey(kMouseKeys + event.button.button, false);
            }
            break;
        case SDL_MOUSEBUTTONUP:
            if (const Key key = kMouseKeys + event.button.button; key < kKeyCount) {
                held_.reset(key);
            }
            break;
        case SDL_CONTROLLERBUTTONDOWN:
            pressPadButton(event.cbutton.button);
            break;
        case SDL_CONTROLLERDEVICEADDED:
        case SDL_CONTROLLERDEVICEREMOVED:
            if (gamepad_ && SDL_GameControllerGetAttached(gamepad_->device.get()) == SDL_FALSE) {
                gamepad_.reset();
                padHeld_ = {};
                if (menus_.usesGamepad()) {
                    pause();
                }
            }
            for (int index = 0; index < SDL_NumJoysticks() && !gamepad_; ++index) {
                if (SDL_GameController* device = SDL_GameControllerOpen(index)) {
                    gamepad_ =
                        std::make_unique<Gamepad>(Gamepad{{device, SDL_GameControllerClose}});
                }
            }
            break;
        default:
            break;
    }
}

/// A stick or the cross that is held repeats, as a key does.
void Controls::steerMenu(vec2 way, float seconds) {
    std::optional<Command> command;
    if (glm::length(way) > kMenuLean) {
        command = std::abs(way.x) > std::abs(way.y) ? (way.x < 0 ? Command::Left : Command::Right)
                                                    : (way.y > 0 ? Command::Up : Command::Down);
    }
    for (const auto& [button, meaning] : kMenuPadButtons) {
        command = isArrow(meaning) && gamepad_->isDown(button) ? meaning : command;
    }
    const bool changed = std::exchange(steering_, command) != command;
    if (command && (changed || untilRepeat_ <= 0)) {
        menus_.command(*command);
        untilRepeat_ = changed ? kFirstRepeat : kNextRepeat;
    }
    untilRepeat_ -= seconds;
}

void Controls::readGamepad(float seconds) {
    const vec2 move = gamepad_->stick(SDL_CONTROLLER_AXIS_LEFTX, SDL_CONTROLLER_AXIS_LEFTY);
    const vec2 aim = gamepad_->stick(SDL_CONTROLLER_AXIS_RIGHTX, SDL_CONTROLLER_AXIS_RIGHTY);
    if (move != vec2(0) || aim != vec2(0)) {
        menus_.setUsesGamepad(true);
    }
    if (!isPlaying()) {
        steerMenu(move, seconds);
        return;
    }
    // A button counts from its press, so the one that closed a menu does nothing here.
    shooter::sim::Buttons& buttons = padHeld_.buttons;
    for (const auto& [source, button] : kPadButtons) {
        const bool keepsSprinting = button == Button::Sprint && move.y > kMenuLean;
        buttons.set(button, buttons.has(button) && (gamepad_->isDown(source) || keepsSprinting));
    }
    buttons.set(Button::Fire, gamepad_->axis(SDL_CONTROLLER_AXIS_TRIGGERRIGHT) > kTriggerPoint);
    buttons.set(Button::Aim, gamepad_->axis(SDL_CONTROLLER_AXIS_TRIGGERLEFT) > kTriggerPoint);
    padTapped_.set(Button::Fire, padTapped_.has(Button::Fire) || buttons.has(Button::Fire));
    padHeld_.move = move;
    // Squared, for fine aim near the middle.
    look(vec2(-aim.x, aim.y) * kStickTurn *
         (glm::length(aim) * seconds * share(menus_.settings().stickSensitivity)));
}

bool Controls::hasUseFor(Key key) const {
    const auto holdsKey = [&](const auto& keys) { return std::ranges::count(keys, key) > 0; };
    return menus_.awaitsKey() ||
           (isPlaying() && std::ranges::any_of(menus_.settings().keys, holdsKey));
}

bool Controls::poll(float seconds, bool pausesWithoutFocus, platform::Window* window) {
    const bool usedGamepad = menus_.usesGamepad();
    bool stirred = false;
    SDL_Event event;
    while (SDL_PollEvent(&event) != 0) {
        // A stick at rest trembles.
        stirred |= event.type != SDL_JOYAXISMOTION && event.type != SDL_CONTROLLERAXISMOTION;
        if (window != nullptr && window->takes(event, !hasUseFor(SDL_SCANCODE_F11))) {
            menus_.setFullscreen(window->isFullscreen());
            continue;
        }
        handle(event, pausesWithoutFocus);
        if (!isPlaying()) {
            releaseAll();
        }
    }
    if (gamepad_) {
        readGamepad(seconds);
    }
    if (!isPlaying()) {
        releaseAll();
    }
    // Taking the mouse moves it, so the frame after that is not listened to.
    const bool captures = isPlaying() && SDL_GetKeyboardFocus() != nullptr;
    captured_ = captures && SDL_GetRelativeMouseMode() == SDL_TRUE;
    SDL_SetRelativeMouseMode(captures ? SDL_TRUE : SDL_FALSE);
    return stirred || (gamepad_ && steering_) || menus_.usesGamepad() != usedGamepad;
}

shooter::sim::Input Controls::nextInput(const shooter::sim::State& state) {
    const auto down = held_ | std::exchange(tapped_, {});
    const auto pressed = [&](Action action) {
        return std::ranges::any_of(menus_.settings().keys[static_cast<std::size_t>(action)],
                                   [&](Key key) { return key != kNoKey && down[key]; });
    };
    const vec2 keys = vec2(pressed(Action::Right), pressed(Action::Forward)) -
                      vec2(pressed(Action::Left), pressed(Action::Back));
    shooter::sim::Input input{
        glm::clamp(keys + padHeld_.move, -1.0F, 1.0F), pendingTurn(),
        shooter::sim::Buttons(padHeld_.buttons.bits() | std::exchange(padTapped_, {}).bits())};
    for (const auto& [action, button] : kActionButtons) {
        input.buttons.set(button, input.buttons.has(button) || pressed(action));
    }
    input.buttons.set(Button::Retry, std::exchange(retry_, false));
    turn_ = vec2(0);
    turnScale_ = glm::mix(1.0F, kAimedTurn, state.rifle.aim);
    return input;
}

}  // namespace salt::app
