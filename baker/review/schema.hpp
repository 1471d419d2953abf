#pragma once

#include <string>

#include "baker/base/params.hpp"

namespace salt::review {

/// Each parameter's type, range, default and help, for programs.
Value schemaValue(const Schema& schema);
/// The same for people, a line each.
std::string schemaText(const Schema& schema, int indent);

}  // namespace salt::review
