#pragma once

#include "runtime/engine/game/control.hpp"
#include "runtime/shooter/sim/input.hpp"

namespace salt::shooter::view {

// What the menus and the keys can order. The first three begin a game at that Difficulty.
constexpr int kEasy = 0;
constexpr int kNormal = 1;
constexpr int kHard = 2;
constexpr int kPlay = 3;
constexpr int kContinue = 4;
constexpr int kRetry = 5;
constexpr int kAbandon = 6;
constexpr int kFreeCamera = 7;
constexpr int kColliders = 8;

constexpr int bitOf(sim::Button button) {
    return static_cast<int>(button);
}

/// In the order of game::Action.
constexpr auto kControls = std::to_array<game::Control>({
    {"Forward", game::Action::Forward},
    {"Back", game::Action::Back},
    {"Left", game::Action::Left},
    {"Right", game::Action::Right},
    {"Jump", game::Action::Jump, "Pad A", bitOf(sim::Button::Jump)},
    {.label = "Sprint",
     .action = game::Action::Sprint,
     .onGamepad = "Pad LS",
     .button = bitOf(sim::Button::Sprint),
     .latches = true},
    {"Crouch", game::Action::Crouch, "Pad B", bitOf(sim::Button::Crouch)},
    {"Fire", game::Action::Fire, "Pad RT", bitOf(sim::Button::Fire)},
    {"Aim", game::Action::Aim, "Pad LT", bitOf(sim::Button::Aim)},
    {"Reload", game::Action::Reload, "Pad X", bitOf(sim::Button::Reload)},
    {"Strike", game::Action::Melee, "Pad RS", bitOf(sim::Button::Melee)},
    {"Use", game::Action::Use, "Pad Y", bitOf(sim::Button::Use)},
    {.order = kFreeCamera, .fixedKeys = {"F1"}},
    {.order = kColliders, .fixedKeys = {"F2"}},
});

}  // namespace salt::shooter::view
