#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "common/math/vectors.hpp"

namespace salt::inline kit::geometry {

/// A bounding volume hierarchy whose answers are the same on every CPU.
class TriangleTree {
  public:
    using Corners = std::array<vec3, 3>;

    struct Hit {
        std::uint32_t triangle = 0;
        float distance = 0;
        vec3 weights{};  ///< of its corners
    };

    explicit TriangleTree(const std::vector<Corners>& triangles);

    /// The nearest triangle, of either side, within `reach` along a unit direction.
    std::optional<Hit> trace(vec3 from, vec3 direction, float reach) const;
    /// Whether there is one.
    bool blocks(vec3 from, vec3 direction, float reach) const;
    /// Sets `found` to all that come within `reach` of a point, and some that do not.
    void findNear(vec3 point, float reach, std::vector<std::uint32_t>& found) const;

  private:
    struct Leaf {
        vec3 corner;
        vec3 toSecond;
        vec3 toThird;
        std::uint32_t triangle = 0;
    };

    /// A node's first child follows it, and its second is at `first`, unless it has leaves.
    struct Branch {
        Bounds bounds;
        std::uint32_t first = 0;
        std::uint16_t leaves = 0;
        std::uint16_t axis = 0;
    };

    void split(std::size_t first, std::size_t end);
    template <typename Enters, typename Visit>
    void walk(vec3 direction, const Enters& enters, const Visit& visit) const;
    std::optional<Hit> cast(vec3 from, vec3 direction, float reach, bool anyWillDo) const;

    std::vector<Leaf> leaves_;
    std::vector<Branch> branches_;
};

}  // namespace salt::inline kit::geometry
