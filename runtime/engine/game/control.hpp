#pragma once

#include <optional>
#include <span>

#include "runtime/engine/game/settings.hpp"

namespace salt::inline engine::game {

/// One thing that a player can do in a game. Keys go by their platform::keyName.
struct Control {
    std::string_view label;  ///< with none, the key bindings do not list it
    /// It has this action's keys. Forward, Back, Left and Right make up Input::move, as the left
    /// stick does.
    std::optional<Action> action;
    std::string_view onGamepad;
    std::optional<int> button;  ///< the bit of Input::buttons that is set while it is held
    std::optional<int> order;   ///< for Game::obey, at each press; no replay holds it
    std::array<std::string_view, 2> fixedKeys{};  ///< if it has no action
    /// On a gamepad, it stays held for as long as the left stick is pushed forward.
    bool latches = false;
};

/// The keys of one of a game's `controls`. A fixed key gives way to one that the player has bound.
std::array<Key, 2> keysOf(const Control& control, std::span<const Control> controls,
                          const Bindings& bindings);
std::string_view labelOnGamepad(const Control& control);

}  // namespace salt::inline engine::game
