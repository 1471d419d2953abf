#pragma once

#include <cstdint>
#include <vector>

#include "common/math/transform.hpp"
#include "runtime/engine/device/buffer.hpp"

namespace salt::inline cache {
struct Model;
}

namespace salt::inline engine::assets {

/// A model's triangles on the GPU, all in one set of buffers, so that one call can draw any of
/// them. Its layout feeds attributes 0 to 5: position, normal, uv, colour, paint and bone.
class Mesh {
  public:
    static constexpr int kFirstFreeAttribute = 6;

    struct Detail {
        std::uint32_t firstIndex = 0;
        std::uint32_t indexCount = 0;
        float error = 0;  ///< metres
    };

    /// One of the model's primitives.
    struct Part {
        std::size_t node = 0;
        std::size_t material = 0;
        bool castsShadow = true;
        bool skinned = false;
        Bounds bounds;
        std::uint32_t firstVertex = 0;
        std::vector<Detail> details;  ///< finest first

        /// The coarsest that is off by no more than this many metres.
        const Detail& detailWithin(float error) const;
    };

    explicit Mesh(const Model& model);

    const std::vector<Part>& parts() const { return parts_; }
    const device::VertexLayout& layout() const { return layout_; }

  private:
    void describeVertices(bool skinned);

    std::vector<Part> parts_;
    device::Buffer vertices_;
    device::Buffer bones_;
    device::Buffer indices_;
    device::VertexLayout layout_;
};

}  // namespace salt::inline engine::assets
