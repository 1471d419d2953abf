#pragma once

#include <cstdint>
#include <span>

namespace salt::inline kit::geometry {

/// For the vertex cache.
void orderTriangles(std::span<std::uint32_t> indices, std::size_t vertexCount);

}  // namespace salt::inline kit::geometry
