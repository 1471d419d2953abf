#pragma once

#include "baker/kit/glsl/tokens.hpp"

namespace salt::inline kit::glsl {

inline constexpr std::string_view kOwnPrefix = "salt_own_";

/// Lets pasted code keep its names. One that clashes with the library's, with an exact built-in or
/// with a word that GLSL has since reserved gets kOwnPrefix wherever the author means their own.
/// The library goes on calling its own functions, and the author still has the overloads that they
/// did not replace.
void separateNames(Unit& unit);

/// Without kOwnPrefix.
std::string_view asWritten(std::string_view name);

}  // namespace salt::inline kit::glsl
