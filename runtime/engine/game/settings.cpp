#include "runtime/engine/game/settings.hpp"

#include <algorithm>

namespace salt::inline engine::game {

using namespace platform;

Bindings defaultBindings() {
    const auto keys = [](const char* first, const char* second = "") {
        return std::array{keyNamed(first), keyNamed(second)};
    };
    return {keys("W", "Up"),     keys("S", "Down"),  keys("A", "Left"),         keys("D", "Right"),
            keys("Space"),       keys("Left Shift"), keys("C", "Left Ctrl"),    keys("Left Mouse"),
            keys("Right Mouse"), keys("R"),          keys("V", "Middle Mouse"), keys("E")};
}

bool canBind(Key key) {
    const std::string_view name = key > kNoKey && key < kPadKeys ? keyName(key) : "";
    return !name.empty() && name != "Escape" && name != "F1";
}

void bindKey(Bindings& bindings, Action action, std::size_t slot, Key key) {
    Key& bound = bindings[static_cast<std::size_t>(action)].at(slot);
    const Key replaced = bound;
    if (key != kNoKey) {
        for (auto& keys : bindings) {
            std::ranges::replace(keys, key, replaced);
        }
    }
    bound = key;
}

}  // namespace salt::inline engine::game
