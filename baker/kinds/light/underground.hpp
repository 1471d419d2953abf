#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "common/math/transform.hpp"

namespace salt::inline cache {
struct Model;
}

namespace salt::kinds::light {

/// Tells what lies inside a hill or a rock. Voxels are only a shell, and a probe behind one would
/// blot the slope above it. A point is inside if the first face over it is seen from the back, so
/// a tunnel is not.
class Underground {
  public:
    /// For points over and under `region`. Triangles may be off by `error` metres.
    Underground(const Model& model, const Bounds& region, float error);

    bool holds(vec3 point) const;

  private:
    using Triangle = std::array<vec3, 3>;

    void add(const Triangle& triangle);
    ivec2 cellOf(vec3 point) const;

    Bounds region_;
    std::vector<Triangle> triangles_;
    std::vector<std::vector<std::uint32_t>> cells_;  ///< the triangles that may cross each column
};

}  // namespace salt::kinds::light
