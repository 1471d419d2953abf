#pragma once

#include <bit>
#include <cstdint>
#include <string>
#include <type_traits>
#include <vector>

#include "common/math/vectors.hpp"

namespace salt::inline engine::replay {

/// A hash of numbers, each taken as 32 bits, so that it owes nothing to a file's encoding or a
/// struct's padding.
///
/// Replays and checkpoints store these for ever. So whoever gives a simulation more to read must
/// add it only where it differs from what the older worlds have.
class Fingerprint {
  public:
    template <typename... Fields>
    void add(const Fields&... fields) {
        (addOne(fields), ...);
    }

    /// The count, and then `addItem(item)` for each.
    template <typename Items, typename AddItem>
    void addEach(const Items& items, const AddItem& addItem) {
        addOne(items.size());
        for (const auto& item : items) {
            addItem(item);
        }
    }
    template <typename Items>
    void addEach(const Items& items) {
        addEach(items, [this](const auto& item) { this->addOne(item); });
    }

    /// 16 hexadecimal digits.
    std::string text() const;

  private:
    template <typename Whole>
        requires std::is_integral_v<Whole> || std::is_enum_v<Whole>
    void addOne(Whole whole) {
        words_.push_back(static_cast<std::uint32_t>(whole));
    }
    void addOne(float number) { addOne(std::bit_cast<std::uint32_t>(number)); }
    template <glm::length_t Length, typename Number>
    void addOne(const glm::vec<Length, Number>& vector) {
        for (glm::length_t axis = 0; axis < Length; ++axis) {
            addOne(vector[axis]);
        }
    }

    std::vector<std::uint32_t> words_;
};

}  // namespace salt::inline engine::replay
