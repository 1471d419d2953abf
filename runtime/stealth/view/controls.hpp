#pragma once

#include "runtime/engine/game/control.hpp"

namespace salt::stealth::view {

// What the menu and the keys can order.
constexpr int kRestart = 0;
constexpr int kNextMethod = 1;
constexpr int kHalve = 2;

constexpr game::Control kPlayAgain{
    .label = "Play again", .onGamepad = "Pad A", .button = 0, .fixedKeys = {"Space", "Return"}};
constexpr game::Control kChooseMethod{
    .label = "Shadows", .onGamepad = "Pad Y", .order = kNextMethod, .fixedKeys = {"Tab"}};
constexpr game::Control kChooseResolution{
    .label = "Sharpness", .onGamepad = "Pad X", .order = kHalve, .fixedKeys = {"H"}};

constexpr auto kControls = std::to_array<game::Control>({
    {"Walk north", game::Action::Forward, "Pad Up"},
    {"Walk south", game::Action::Back, "Pad Down"},
    {"Walk west", game::Action::Left, "Pad Left"},
    {"Walk east", game::Action::Right, "Pad Right"},
    kPlayAgain,
    kChooseMethod,
    kChooseResolution,
});

}  // namespace salt::stealth::view
