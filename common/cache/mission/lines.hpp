#pragma once

#include <string>

#include "common/cache/mission/mission.hpp"

namespace salt::inline cache {

/// A speaker is one word in front of a colon.
inline RadioLine splitLine(const std::string& text) {
    const std::size_t colon = text.find(": ");
    const bool named = colon != std::string::npos && text.find(' ') == colon + 1;
    return named ? RadioLine{text.substr(0, colon), text.substr(colon + 2)} : RadioLine{"", text};
}

}  // namespace salt::inline cache
