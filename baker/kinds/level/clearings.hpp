#pragma once

#include <map>
#include <span>

#include "baker/kinds/level/arrange.hpp"
#include "baker/kinds/level/boxes.hpp"
#include "baker/kit/geometry/triangle_tree.hpp"
#include "common/cache/terrain/terrain.hpp"

namespace salt::kinds::level {

/// Where nothing is scattered. All that it is given must outlive it.
class Clearings {
  public:
    Clearings(const Level& level, const Terrain& ground, const std::vector<Copy>& copies);

    /// Whether an upright cylinder on this spot meets a placed copy, a marker, the spawn or a room.
    /// Copies count by their triangles, so grass grows under a bridge and a tree does not.
    bool isTaken(vec3 foot, float radius, float height);
    bool isFlooded(vec3 foot) const;
    /// Whether it is within `radius` of a road or a pad that is not among `allowed`.
    bool isPaved(vec3 foot, float radius, std::span<const std::string> allowed) const;

  private:
    struct Surface {
        std::vector<geometry::TriangleTree::Corners> triangles;
        std::optional<geometry::TriangleTree> tree;
    };

    /// A stretch of a road's middle, or a whole pad.
    struct Paving {
        const std::string* name = nullptr;
        vec2 from{0};
        vec2 to{0};
        float halfWidth = 0;
        int pad = -1;
    };

    bool meets(const Copy& copy, vec3 foot, float radius, float height);

    const Level& level_;
    const Terrain& ground_;
    const std::vector<Copy>& copies_;
    BoxIndex copyIndex_;
    BoxIndex roomIndex_;
    BoxIndex spotIndex_;  ///< of the markers and the spawn
    std::vector<Paving> pavings_;
    BoxIndex pavingIndex_;
    std::map<const Shape*, Surface> surfaces_;  ///< for look-up only
    std::vector<std::uint32_t> near_;
};

}  // namespace salt::kinds::level
