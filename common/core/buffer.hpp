#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

namespace salt::inline core {

/// A read-only array that keeps its memory alive, be that a vector or a mapped file. Copies share.
template <typename T>
class Buffer : public std::span<const T> {
  public:
    Buffer() = default;
    Buffer(std::vector<T> items)
        : Buffer(std::make_shared<const std::vector<T>>(std::move(items))) {}
    Buffer(std::span<const T> view, std::shared_ptr<const void> owner)
        : std::span<const T>(view), owner_(std::move(owner)) {}

    const std::shared_ptr<const void>& owner() const { return owner_; }

  private:
    explicit Buffer(const std::shared_ptr<const std::vector<T>>& items) : Buffer(*items, items) {}

    std::shared_ptr<const void> owner_;
};

using Bytes = std::vector<std::uint8_t>;
using ByteView = std::span<const std::uint8_t>;
using Blob = Buffer<std::uint8_t>;

inline ByteView asBytes(std::string_view text) {
    return {reinterpret_cast<const std::uint8_t*>(text.data()), text.size()};
}

inline std::string_view asText(ByteView bytes) {
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

inline Blob toBlob(std::string_view text) {
    return Bytes(text.begin(), text.end());
}

}  // namespace salt::inline core
