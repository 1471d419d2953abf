#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <utility>
#include <vector>

#include "common/math/vectors.hpp"

namespace salt::kinds::level {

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
    /// Visits the boxes in a region, the latest first and some more than once, until `visit`
    /// returns true, and says whether it did. `visit` may shrink the region.
    bool anyIn(const Bounds& region, const std::function<bool(std::size_t)>& visit) const;

  private:
    /// Boxes in their order, under the bounds of ever longer runs of them. A recipe places its
    /// copies in rows and piles, so a search can pass over most runs of a crowded bucket.
    struct Bucket {
        void add(std::size_t box, const Bounds& bounds);

        std::vector<std::size_t> boxes;
        std::vector<std::vector<Bounds>> runs;  ///< from the shortest
    };

    bool anyInRun(const Bucket& bucket, std::size_t tier, std::size_t run, const Bounds& region,
                  const std::function<bool(std::size_t)>& visit) const;

    std::vector<Bounds> boxes_;
    std::map<std::pair<int, int>, Bucket> buckets_;
    Bucket huge_;  ///< those that would fill too many buckets
    Bucket all_;   ///< for a region that would
};

}  // namespace salt::kinds::level
