#pragma once

#include <cstring>
#include <span>
#include <string>
#include <type_traits>
#include <vector>

#include "common/core/buffer.hpp"
#include "common/core/error.hpp"

// Data on its way from an isolated() child to its parent. It is never stored.
namespace salt::inline base {

template <typename T>
concept Packable = std::is_trivially_copyable_v<T> && !std::is_pointer_v<T>;

class Packer {
  public:
    template <Packable T>
    void put(const T& value) {
        append(&value, sizeof value);
    }
    /// It is read back as a vector.
    template <Packable T>
    void putAll(std::span<const T> items) {
        put(items.size());
        append(items.data(), items.size_bytes());
    }
    template <Packable T>
    void put(const std::vector<T>& items) {
        putAll<T>(items);
    }
    void put(const std::string& text) { putAll<char>(text); }

    Bytes take() { return std::move(bytes_); }

  private:
    void append(const void* start, std::size_t size) {
        const auto* first = static_cast<const std::uint8_t*>(start);
        bytes_.insert(bytes_.end(), first, first + size);
    }

    Bytes bytes_;
};

/// Gives back what was put, in the same order, and fails rather than read past the end.
class Unpacker {
  public:
    explicit Unpacker(Blob bytes) : bytes_(std::move(bytes)), rest_(bytes_) {}

    /// A Packable, a vector of them, or a string.
    template <typename T>
    T get() {
        T value{};
        get(value);
        return value;
    }
    template <typename T>
    void get(T& value) {
        if constexpr (Packable<T>) {
            std::memcpy(static_cast<void*>(&value), next(1, sizeof value).data(), sizeof value);
        } else {
            const ByteView items = next(get<std::size_t>(), sizeof value[0]);
            value.resize(items.size() / sizeof value[0]);
            if (!items.empty()) {
                std::memcpy(static_cast<void*>(value.data()), items.data(), items.size());
            }
        }
    }

  private:
    ByteView next(std::size_t count, std::size_t size) {
        if (count > rest_.size() / size) {
            fail("a reader's answer is cut short");
        }
        return std::exchange(rest_, rest_.subspan(count * size)).first(count * size);
    }

    Blob bytes_;
    ByteView rest_;
};

}  // namespace salt::inline base
