#pragma once

#include <string>
#include <string_view>

#include "common/core/value.hpp"

namespace salt::inline base {

/// Each node's place is its line in `file`. A byte order mark and CRLF make no difference.
Value parseToml(std::string_view text, const std::string& file);

}  // namespace salt::inline base
