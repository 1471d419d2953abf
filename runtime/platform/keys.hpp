#pragma once

#include <string_view>

namespace salt::platform {

/// Anything that can be pressed: a key by its place (an SDL scancode), kMouseKeys plus an SDL mouse
/// button, or kPadKeys plus a gamepad's button or trigger.
using Key = int;
constexpr Key kNoKey = 0;
constexpr Key kMouseKeys = 512;
constexpr Key kPadKeys = kMouseKeys + 6;
constexpr Key kLeftTrigger = kPadKeys + 15;
constexpr Key kRightTrigger = kLeftTrigger + 1;
constexpr Key kKeyCount = kRightTrigger + 1;

/// As on a US keyboard, whatever the layout: "W", "Left Mouse", "Pad A". Empty if it has none.
std::string_view keyName(Key key);
/// kNoKey if there is none.
Key keyNamed(std::string_view name);
/// What is printed on it, in the player's layout. It lasts until the next call.
std::string_view keyLabel(Key key);

}  // namespace salt::platform
