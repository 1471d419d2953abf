#pragma once

#include <string_view>

#include "common/image/image.hpp"

// A small capital alphabet for a sprite scene's messages.
namespace salt::inline cache::sprites {

/// Small letters count as their capitals.
bool canLetter(char character);

/// One line, 1 where there is ink. What cannot be lettered is left blank.
Image<std::uint8_t> letter(std::string_view text);

}  // namespace salt::inline cache::sprites
