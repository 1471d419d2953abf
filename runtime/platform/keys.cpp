#include "runtime/platform/keys.hpp"

#include <SDL.h>

#include <array>

namespace salt::platform {
namespace {

static_assert(kMouseKeys == SDL_NUM_SCANCODES);
static_assert(kLeftTrigger == kPadKeys + SDL_CONTROLLER_BUTTON_DPAD_RIGHT + 1);

constexpr std::string_view kPad = "Pad ";

/// From kMouseKeys on, in SDL's order.
constexpr std::array<std::string_view, kKeyCount - kMouseKeys> kButtonNames = {
    "",          "Left Mouse", "Middle Mouse", "Right Mouse", "Mouse 4",  "Mouse 5",
    "Pad A",     "Pad B",      "Pad X",        "Pad Y",       "Pad Back", "Pad Guide",
    "Pad Start", "Pad LS",     "Pad RS",       "Pad LB",      "Pad RB",   "Pad Up",
    "Pad Down",  "Pad Left",   "Pad Right",    "Pad LT",      "Pad RT"};

}  // namespace

std::string_view keyName(Key key) {
    return key >= kMouseKeys ? kButtonNames.at(key - kMouseKeys)
                             : SDL_GetScancodeName(static_cast<SDL_Scancode>(key));
}

Key keyNamed(std::string_view name) {
    for (Key key = name.starts_with(kPad) ? kPadKeys : kNoKey; key < kKeyCount; ++key) {
        if (keyName(key) == name) {
            return key;
        }
    }
    return kNoKey;
}

std::string_view keyLabel(Key key) {
    if (key >= kMouseKeys) {
        return keyName(key).substr(key >= kPadKeys ? kPad.size() : 0);
    }
    if (key == SDL_SCANCODE_RETURN) {
        return "Enter";
    }
    const char* printed = SDL_GetKeyName(SDL_GetKeyFromScancode(static_cast<SDL_Scancode>(key)));
    return *printed != 0 ? printed : keyName(key);
}

}  // namespace salt::platform
