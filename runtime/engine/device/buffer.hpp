#pragma once

#include <cstddef>
#include <initializer_list>

#include "runtime/engine/device/handle.hpp"

namespace salt::inline engine::device {

/// It holds anything at all until it is written.
class Buffer : public Handle {
  public:
    /// WebGL lets no buffer hold both.
    enum class Holds { Data, Indices };

    /// With no size, it is for `stream`.
    explicit Buffer(std::size_t bytes = 0, Holds holds = Holds::Data);

    void write(std::size_t offset, const void* data, std::size_t bytes) const;
    /// Replaces its size and contents, without waiting for draws that still use the old ones.
    void stream(const void* data, std::size_t bytes) const;
};

/// How an attribute's numbers are stored, and what a shader takes them for.
enum class Number {
    Float,
    UnitByte,  ///< a float from 0 to 1
    Byte,      ///< a uint
    Int,
};

struct Attribute {
    int count = 4;
    Number number = Number::Float;
    std::size_t offset = 0;
};

/// What moves a draw on to a buffer's next item.
enum class Step { Vertex, Instance, Never };

/// Where a draw's attributes and indices come from. The buffers must outlive it.
class VertexLayout : public Handle {
  public:
    VertexLayout();

    /// They have 32 bits.
    void setIndices(const Buffer& indices) const;
    /// Feeds the locations from `firstLocation` on. An item has at most 255 bytes.
    void feed(int firstLocation, const Buffer& items, std::size_t itemBytes, Step step,
              std::initializer_list<Attribute> attributes) const;
};

}  // namespace salt::inline engine::device
