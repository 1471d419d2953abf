#pragma once

#include <string>
#include <string_view>

#include "common/core/value.hpp"

namespace salt::inline core {

/// `file` names the text in errors, now and whenever a node is read later. Nesting stops at 64.
Value parseJson(std::string_view text, const std::string& file);

/// One line, keys sorted.
std::string toJson(const Value& value);
/// Indented, keys sorted, lists of plain values on one line, and a final newline.
std::string toIndentedJson(const Value& value);

}  // namespace salt::inline core
