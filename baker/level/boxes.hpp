#pragma once

#include <cstddef>
#include <map>
#include <utility>
#include <vector>

#include "common/math/transform.hpp"

namespace salt {

constexpr int kMostSlices = 10;

/// Axis-aligned boxes that together enclose `box` under `transform`, to the millimetre: one if it
/// stays on the axes, and up to kMostSlices side by side if it is turned.
std::vector<Bounds> sliceBox(const Bounds& box, const mat4& transform);

/// How far two turned boxes must move apart to clear each other; not above 0 if they are clear.
float penetration(const Bounds& first, const mat4& firstTransform, const Bounds& second,
                  const mat4& secondTransform);

/// Whether the two share any volume; touching is not enough.
bool overlaps(const Bounds& first, const Bounds& second);

Bounds grown(const Bounds& box, vec3 margin);

/// Finds the boxes in a region without looking at the others.
class BoxIndex {
  public:
    /// Boxes are numbered from 0 in the order in which they are added.
    void add(const Bounds& box);
    const Bounds& operator[](std::size_t index) const { return boxes_[index]; }
    /// In ascending order.
    std::vector<std::size_t> overlapping(const Bounds& region) const;
    /// Stops at the first box, so a crowded region is answered quickly.
    bool isFree(const Bounds& region) const;

  private:
    std::vector<Bounds> boxes_;
    std::map<std::pair<int, int>, std::vector<std::size_t>> buckets_;
    std::vector<std::size_t> huge_;  ///< those that would fill too many buckets
};

}  // namespace salt
