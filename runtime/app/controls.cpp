#include "runtime/app/controls.hpp"

#include <algorithm>

namespace salt::app {
namespace {

using namespace platform;
using game::Action;
using game::Control;
using Type = Event::Type;

constexpr float kTurnPerCount = radians(0.1F);
constexpr vec2 kStickTurn{radians(200), radians(130)};  // a second
constexpr float kFirmLean = 0.5F;
constexpr float kFirstRepeat = 0.4F;  // seconds
constexpr float kNextRepeat = 0.09F;

/// In the order of Command.
constexpr std::array<std::array<std::string_view, 4>, 7> kMenuKeys = {{
    {"Up", "W", "Pad Up"},
    {"Down", "S", "Pad Down"},
    {"Left", "A", "Pad Left"},
    {"Right", "D", "Pad Right"},
    {"Return", "Keypad Enter", "Space", "Pad A"},
    {"Escape", "Pad B", "Pad Start"},
    {"Delete", "Backspace", "Pad X"},
}};

/// In the order of Action.
constexpr std::array<vec2, 4> kWays = {{{0, 1}, {0, -1}, {-1, 0}, {1, 0}}};

std::optional<Command> commandOf(Key key) {
    for (std::size_t command = 0; command < kMenuKeys.size() && !keyName(key).empty(); ++command) {
        if (std::ranges::count(kMenuKeys[command], keyName(key)) > 0) {
            return static_cast<Command>(command);
        }
    }
    return std::nullopt;
}

bool isArrow(std::optional<Command> command) {
    return command && *command <= Command::Right;
}

}  // namespace

bool Controls::belongsTo(Key key, const Control& control) const {
    return key >= kPadKeys
               ? keyName(key) == control.onGamepad
               : key != kNoKey &&
                     std::ranges::count(
                         keysOf(control, menus_.kind().controls, menus_.settings().keys), key) > 0;
}

void Controls::look(vec2 turn, int percent) {
    turn_ += turn * (static_cast<float>(percent) / 100) *
             vec2(1, menus_.settings().invertLook != 0 ? -1 : 1);
}

void Controls::pause() {
    if (isPlaying()) {
        menus_.command(Command::Back);
    }
}

/// On Alt+Enter, and on F11 unless that has another use. The key then means nothing else.
bool Controls::switchesFullscreen(const Event& event) {
    if (event.key != kNoKey && event.key == switchingKey_) {
        switchingKey_ = event.type == Type::Release ? kNoKey : switchingKey_;
        return true;
    }
    const auto hasKey = [&](const Control& control) { return belongsTo(event.key, control); };
    const std::string_view name = event.type == Type::Press ? keyName(event.key) : "";
    const bool switches =
        name == "F11" ? !menus_.awaitsKey() &&
                            !(isPlaying() && std::ranges::any_of(menus_.kind().controls, hasKey))
                      : event.withAlt && (name == "Return" || name == "Keypad Enter");
    switchingKey_ = switches ? event.key : switchingKey_;
    wishes_.switchesFullscreen ^= switches;
    return switches;
}

void Controls::press(const Event& event) {
    const Key key = event.key;
    const std::string_view name = keyName(key);
    const bool repeats = event.type == Type::Repeat;
    const bool isOnPad = key >= kPadKeys;
    const std::optional<Command> command = commandOf(key);
    menus_.setUsesGamepad(isOnPad);
    if (isPlaying() && name != "Escape" && name != "Pad Start") {
        held_.set(key);
        tapped_[key] = tapped_[key] || !repeats;
        for (const Control& control : menus_.kind().controls) {
            if (!repeats && belongsTo(key, control)) {
                latched_[key] = control.latches && isOnPad;
                if (control.order) {
                    wishes_.orders.push_back(*control.order);
                }
            }
        }
    } else if (menus_.awaitsKey() && !isOnPad) {
        if (!repeats) {
            menus_.takeKey(key);
        }
    } else if (name == "Left Mouse") {
        menus_.point(Pointing::Press, event.place);
    } else if (command && (!repeats || isArrow(command))) {
        menus_.command(*command);
        if (isOnPad && isArrow(command)) {
            steering_ = cross_ = command;
            untilRepeat_ = kFirstRepeat;
        }
    }
}

void Controls::handle(const Event& event, bool pausesWithoutFocus) {
    switch (event.type) {
        case Type::Press:
        case Type::Repeat:
            press(event);
            break;
        case Type::Release:
            held_.reset(event.key);
            cross_ = cross_ == commandOf(event.key) ? std::nullopt : cross_;
            break;
        case Type::MouseMove:
            look(-event.counts * kTurnPerCount,
                 isPlaying() ? menus_.settings().mouseSensitivity : 0);
            menus_.point(event.key != kNoKey ? Pointing::Drag : Pointing::Move, event.place);
            break;
        case Type::PadLost:
        case Type::FocusLost:
            held_ = tapped_ = latched_ = {};
            cross_.reset();
            if (event.type == Type::PadLost ? menus_.usesGamepad() : pausesWithoutFocus) {
                pause();
            }
            break;
        case Type::Quit:
            wishes_.quits = true;
            break;
        case Type::Other:
            break;
    }
}

/// A stick or the cross that is held repeats, as a key does.
void Controls::steerMenu(float seconds) {
    const vec2 way = input_.leftStick();
    std::optional<Command> command = cross_;
    if (!command && glm::length(way) > kFirmLean) {
        command = std::abs(way.x) > std::abs(way.y) ? (way.x < 0 ? Command::Left : Command::Right)
                                                    : (way.y > 0 ? Command::Up : Command::Down);
    }
    const bool changed = std::exchange(steering_, command) != command;
    if (command && (changed || untilRepeat_ <= 0)) {
        menus_.command(*command);
        untilRepeat_ = changed ? kFirstRepeat : kNextRepeat;
    }
    untilRepeat_ -= seconds;
    wishes_.stirred |= command.has_value();
}

void Controls::readSticks(float seconds) {
    const vec2 aim = input_.rightStick();
    if (input_.leftStick() != vec2(0) || aim != vec2(0)) {
        wishes_.stirred |= !menus_.usesGamepad();
        menus_.setUsesGamepad(true);
    }
    if (!isPlaying()) {
        steerMenu(seconds);
        return;
    }
    if (input_.leftStick().y <= kFirmLean) {
        latched_ &= held_;
    }
    // Squared, for fine aim near the middle.
    look(vec2(-aim.x, aim.y) * kStickTurn * (glm::length(aim) * seconds),
         menus_.settings().stickSensitivity);
}

Controls::Wishes Controls::poll(float seconds, bool pausesWithoutFocus) {
    while (const std::optional<Event> event = input_.next()) {
        wishes_.stirred = true;
        if (!switchesFullscreen(*event)) {
            handle(*event, pausesWithoutFocus);
        }
        if (!isPlaying()) {
            held_ = tapped_ = latched_ = {};
        }
    }
    readSticks(seconds);
    input_.captureMouse(isPlaying() && menus_.kind().uses(&Settings::mouseSensitivity));
    return std::exchange(wishes_, {});
}

game::Input Controls::pending() const {
    const auto down = (held_ | tapped_ | latched_).reset(kNoKey);
    game::Input input{.move = isPlaying() ? input_.leftStick() : vec2(0), .turn = turn_};
    for (const Control& control : menus_.kind().controls) {
        const auto [first, second] =
            keysOf(control, menus_.kind().controls, menus_.settings().keys);
        const bool isDown = down[first] || down[second] || down[keyNamed(control.onGamepad)];
        if (isDown && control.button) {
            input.buttons |= static_cast<std::uint16_t>(1 << *control.button);
        } else if (isDown && control.action && *control.action <= Action::Right) {
            input.move += kWays[static_cast<std::size_t>(*control.action)];
        }
    }
    input.move = glm::clamp(input.move, -1.0F, 1.0F);
    return input;
}

game::Input Controls::take() {
    const game::Input input = pending();
    tapped_.reset();
    turn_ = vec2(0);
    return input;
}

}  // namespace salt::app
