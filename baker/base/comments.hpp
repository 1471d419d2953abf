#pragma once

#include <string>
#include <string_view>

namespace salt::inline base {

/// C++ or GLSL without its comments and its layout, for hashing: two texts with the same result
/// mean the same. Each directive stands on a line of its own. Where in doubt, the text is kept.
std::string withoutComments(std::string_view code);

}  // namespace salt::inline base
