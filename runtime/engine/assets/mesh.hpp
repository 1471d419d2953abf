#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <span>
#include <vector>

#include "common/cache/model/model.hpp"
#include "runtime/engine/device/texture.hpp"

namespace salt::inline engine::assets {

/// A model's triangles on the GPU, all in one set of buffers, so that one call can draw any of
/// them. What its nodes share is there once. Its layout feeds attributes 0 to 4: position, normal
/// and uv in the first two, then colour, paint and bone.
/// For the programs that deform, it feeds 13 to 15 too: tangent, joints and weights.
class Mesh {
  public:
    static constexpr int kFirstFreeAttribute = 5;

    struct Detail {
        std::uint32_t firstIndex = 0;
        std::uint32_t indexCount = 0;
        float error = 0;                         ///< metres
        const std::uint32_t* indices = nullptr;  ///< if they are kept
        mutable float faceWidth = -1;            ///< until it is known; see Part::faceWidthOf
    };

    /// One of the model's primitives.
    struct Part {
        std::size_t node = 0;
        std::size_t material = 0;
        bool castsShadow = true;
        bool paintable = false;
        bool skinned = false;
        Bounds bounds;
        std::uint32_t firstVertex = 0;
        std::vector<Detail> details;  ///< finest first
        /// If they are kept. Each position is followed by at least four bytes more.
        std::span<const vec3> positions;
        std::span<const std::uint8_t> bones;
        /// Around the vertices that each joint of its node's skin moves.
        std::map<std::size_t, Bounds> jointBounds;
        /// How far each morph target moves a vertex at most.
        std::vector<vec3> morphReaches;

        /// The coarsest that is off by no more than this many metres.
        const Detail& detailWithin(float error) const;
        /// How wide its triangles mostly are, by area, in metres.
        float faceWidthOf(const Detail& detail) const;
    };

    /// With `keepsTriangles`, the CPU can go on reading them.
    explicit Mesh(const Model& model, bool keepsTriangles = false);

    const std::vector<Part>& parts() const { return parts_; }
    const device::VertexLayout& layout() const { return layout_; }
    const device::Buffer& indices() const { return indices_; }
    /// For each vertex and each of its targets, a position's offset and a normal's.
    const device::Table& morphs() const { return morphs_; }

  private:
    /// The first part that has these vertices.
    struct Source {
        const Primitive* primitive;
        std::size_t part;
    };

    void keepPositions(std::span<const Source> sources, std::size_t vertexCount);
    void describeVertices(bool skinned);
    void addTangents(std::span<const Source> sources, std::size_t vertexCount);
    void addDeformation(std::span<const Source> sources);

    std::vector<Part> parts_;
    std::vector<vec3> positions_;
    std::set<std::shared_ptr<const void>> kept_;
    device::Buffer vertices_;
    device::Buffer bones_;
    device::Buffer indices_;
    device::Buffer tangents_;
    device::Buffer deformation_;
    device::Table morphs_;
    device::VertexLayout layout_;
};

}  // namespace salt::inline engine::assets
