#pragma once

#include <array>

#include "runtime/platform/keys.hpp"

// What the player has chosen. One set serves every game, and each takes what it has a use for.
namespace salt::inline engine::game {

using platform::Key;

/// What keys can be bound to.
enum class Action {
    Forward,
    Back,
    Left,
    Right,
    Jump,
    Sprint,
    Crouch,
    Fire,
    Aim,
    Reload,
    Melee,
    Use
};
constexpr std::size_t kActionCount = 12;

/// Two keys for each Action.
using Bindings = std::array<std::array<Key, 2>, kActionCount>;

Bindings defaultBindings();
/// Escape and F1 are kept for the pause and the free camera, and a gamepad's layout is fixed.
bool canBind(Key key);
/// Whatever had the key takes the one that it replaces, so no key ever does two things.
void bindKey(Bindings& bindings, Action action, std::size_t slot, Key key);

/// A switch is 0 or 1, and a share is in percent.
struct Settings {
    int quality = 0;  ///< 0 suits the machine; otherwise one more than a Quality
    int fullscreen = 0;
    int fieldOfView = 74;  ///< vertical, in degrees
    int motionBlur = 1;
    int cameraShake = 1;
    int lightningFlashes = 1;
    int mouseSensitivity = 100;
    int stickSensitivity = 100;
    int invertLook = 0;
    int masterVolume = 100;
    int effectsVolume = 100;
    int musicVolume = 100;
    Bindings keys = defaultBindings();

    bool operator==(const Settings&) const = default;
};

}  // namespace salt::inline engine::game
