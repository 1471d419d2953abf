#pragma once

#include <vector>

#include "common/cache/collision/shapes.hpp"

namespace salt::review::diff {

/// Finds the distance to the nearest of many triangles, through a tree of boxes.
class SurfaceIndex {
  public:
    explicit SurfaceIndex(std::vector<Triangle> triangles);

    /// 0 if there are no triangles.
    float distanceTo(vec3 point) const;

  private:
    /// Box `node` holds the triangles from `first` to `end`; its halves are 2 node and 2 node + 1.
    void build(std::size_t node, std::size_t first, std::size_t end);
    void search(std::size_t node, std::size_t first, std::size_t end, vec3 point,
                float& nearest) const;

    std::vector<Triangle> triangles_;
    std::vector<Bounds> boxes_;
};

}  // namespace salt::review::diff
