#include "common/core/hash.hpp"

#include <openssl/sha.h>
#include <xxhash.h>

#include <array>

namespace salt::inline core {

std::string sha256(ByteView bytes) {
    std::array<unsigned char, SHA256_DIGEST_LENGTH> digest{};
    SHA256(bytes.data(), bytes.size(), digest.data());
    constexpr std::string_view kHexDigits = "0123456789abcdef";
    std::string digits;
    for (const unsigned char byte : digest) {
        digits += kHexDigits[byte / 16];
        digits += kHexDigits[byte % 16];
    }
    return digits;
}

std::uint64_t checksum(ByteView bytes) {
    return XXH3_64bits(bytes.data(), bytes.size());
}

}  // namespace salt::inline core
