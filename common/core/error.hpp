#pragma once

#include <fmt/core.h>

#include <stdexcept>
#include <utility>

namespace salt::inline core {

/// A failure that the user can act on. Both programs print its text and exit with status 2.
class Error : public std::runtime_error {
  public:
    using std::runtime_error::runtime_error;
};

template <typename... Args>
[[noreturn]] void fail(fmt::format_string<Args...> format, Args&&... args) {
    throw Error(fmt::format(format, std::forward<Args>(args)...));
}

}  // namespace salt::inline core
