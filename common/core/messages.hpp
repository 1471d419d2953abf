#pragma once

#include <fmt/core.h>

#include <string_view>
#include <utility>

namespace salt::inline core {

/// Call it first in main(). A standard stream that is closed would lend its number to the next file
/// opened, and messages would be written into that.
void reserveStandardStreams();

void sayText(std::string_view text);

/// Prints progress or a warning on stderr. If that is closed, full or no longer read, the words are
/// lost and the work goes on.
template <typename... Args>
void say(fmt::format_string<Args...> format, Args&&... args) {
    sayText(fmt::format(format, std::forward<Args>(args)...));
}

}  // namespace salt::inline core
