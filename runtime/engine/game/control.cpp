#include "runtime/engine/game/control.hpp"

#include <algorithm>

namespace salt::inline engine::game {

using namespace platform;

std::array<Key, 2> keysOf(const Control& control, std::span<const Control> controls,
                          const Bindings& bindings) {
    const auto boundTo = [&](Action action) { return bindings[static_cast<std::size_t>(action)]; };
    if (control.action) {
        return boundTo(*control.action);
    }
    const auto unlessBound = [&](std::string_view name) {
        const Key key = keyNamed(name);
        const auto has = [&](const Control& other) {
            return other.action && std::ranges::count(boundTo(*other.action), key) > 0;
        };
        return std::ranges::any_of(controls, has) ? kNoKey : key;
    };
    return {unlessBound(control.fixedKeys[0]), unlessBound(control.fixedKeys[1])};
}

std::string_view labelOnGamepad(const Control& control) {
    return control.action && *control.action <= Action::Right
               ? "Left stick"
               : keyLabel(keyNamed(control.onGamepad));
}

}  // namespace salt::inline engine::game
