#include "runtime/engine/replay/fingerprint.hpp"

#include <fmt/core.h>

#include "common/core/hash.hpp"

namespace salt::inline engine::replay {

std::string Fingerprint::text() const {
    static_assert(std::endian::native == std::endian::little);
    const ByteView bytes(reinterpret_cast<const std::uint8_t*>(words_.data()),
                         words_.size() * sizeof(std::uint32_t));
    return fmt::format("{:016x}", checksum(bytes));
}

}  // namespace salt::inline engine::replay
