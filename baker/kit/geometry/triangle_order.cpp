#include "baker/kit/geometry/triangle_order.hpp"

#include <meshoptimizer.h>

#include <vector>

namespace salt::inline kit::geometry {

// The best ordering takes time by the square of the triangles that share a vertex, as those of
// copies on one spot do. So a crowded mesh gets a plainer one, whose time is linear.
void orderTriangles(std::span<std::uint32_t> indices, std::size_t vertexCount) {
    constexpr std::size_t kMostMeanSharing = 128;
    constexpr unsigned kCacheSize = 16;
    std::vector<std::uint32_t> uses(vertexCount);
    std::size_t pairs = 0;
    for (const std::uint32_t index : indices) {
        pairs += uses[index]++;
    }
    if (pairs > kMostMeanSharing * indices.size()) {
        meshopt_optimizeVertexCacheFifo(indices.data(), indices.data(), indices.size(), vertexCount,
                                        kCacheSize);
    } else {
        meshopt_optimizeVertexCache(indices.data(), indices.data(), indices.size(), vertexCount);
    }
}

}  // namespace salt::inline kit::geometry
