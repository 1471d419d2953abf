#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "baker/kit/geometry/mesh.hpp"
#include "common/cache/model/model.hpp"

namespace salt::inline kit::geometry {

/// The error, in metres, of each level of detail after the first. Every mesh uses these same
/// steps, so merged meshes keep their levels by joining index lists.
constexpr std::array<float, 4> kLodErrors = {0.008F, 0.025F, 0.08F, 0.25F};
/// Those, and the further ones that only a stand-in can fill: for what is seen by the thousand.
constexpr std::array<float, 6> kAllLodErrors = {kLodErrors[0], kLodErrors[1], kLodErrors[2],
                                                kLodErrors[3], 0.8F,          2.5F};

/// The triangles of `primitive` that stand for it at `error`: its coarsest level within that.
const Buffer<std::uint32_t>& indicesWithin(const Primitive& primitive, float error);

/// Joins primitives into one, with their levels of detail. All or none must have tangents.
class PrimitiveMerger {
  public:
    /// With `paint`, the vertices of a paintable primitive take that linear colour.
    void add(const Primitive& primitive, const mat4& transform = mat4(1),
             const vec3* paint = nullptr);
    bool empty() const { return levels_[0].empty(); }
    /// Ordered for the vertex cache. A level that saves little over the one before is left out.
    /// The material and flags are the caller's to set.
    Primitive merged() const;

  private:
    std::vector<Vertex> vertices_;
    std::vector<std::uint8_t> bones_;
    std::vector<vec4> tangents_;
    std::array<std::vector<std::uint32_t>, kAllLodErrors.size() + 1> levels_;
};

}  // namespace salt::inline kit::geometry
