#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "common/core/text.hpp"
#include "common/core/value.hpp"

// Enumerations are stored by name. `names` is in the enumeration's order.
namespace salt::inline cache {

template <typename Enum>
Enum readName(const Value& name, const std::vector<std::string>& names, const std::string& what) {
    const auto found = std::ranges::find(names, name.text());
    if (found == names.end()) {
        name.fail("unknown " + what + " '" + name.text() + "'" + suggest(name.text(), names));
    }
    return static_cast<Enum>(found - names.begin());
}

template <typename Enum>
const std::string& nameOf(Enum value, const std::vector<std::string>& names) {
    return names[static_cast<std::size_t>(value)];
}

}  // namespace salt::inline cache
