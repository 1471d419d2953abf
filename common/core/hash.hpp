#pragma once

#include <cstdint>
#include <string>

#include "common/core/buffer.hpp"

namespace salt::inline core {

/// 64 lower-case hexadecimal digits.
std::string sha256(ByteView bytes);

/// XXH3: finds damage some twenty times faster than SHA-256, but proves nothing against forgery.
std::uint64_t checksum(ByteView bytes);

}  // namespace salt::inline core
