#pragma once

#include <cstddef>
#include <string_view>

#include "common/core/value.hpp"

// The TOML library recurses once for each part of a key, looks for dotted tables in a list, and
// builds its whole tree before we see any of it. So a text is measured before it is parsed.
namespace salt::inline base {

constexpr int kDeepestToml = 32;
constexpr std::size_t kMostTomlValues = 1'000'000;

/// Fails at the line of `file` where the text passes a limit. Its syntax is left to the parser.
void checkTomlLimits(std::string_view text, const Place& file);

/// What a copy of the tree costs: one for each node, and one for each 100 letters of text.
std::size_t countValues(const Value& tree);

}  // namespace salt::inline base
