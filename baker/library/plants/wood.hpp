#pragma once

#include <vector>

#include "baker/kit/geometry/part_list.hpp"
#include "common/math/random.hpp"

namespace salt::library::plants {

/// A point on the axis of a trunk, a limb or a twig.
struct Joint {
    vec3 position{0};
    int parent = -1;
    vec3 direction{0, 1, 0};
    float travelled = 0;  ///< metres of wood from the root
    float radius = 0;
    int heir = -1;  ///< the thickest of its children, in which its branch goes on; none at a tip
};

/// How a branch finds its way.
struct Growth {
    float step = 0.3F;  ///< metres between joints
    float gnarl = 0.3F;
    float rise = 0.2F;  ///< how far its end turns up; below 0, it droops
    /// What a metre of wood from the root costs, against a metre of new branch. Near 1, branches
    /// fork early and sharply; near 0, they leave from the nearest wood at right angles.
    float haste = 0.6F;
    float lowestFork = 0;  ///< metres of wood from the root
};

/// A plant's branches. Joint 0 is its root, and parents come before their children.
class Wood {
  public:
    explicit Wood(vec3 root) : joints_{{root}} {}

    /// Grows a branch from a joint to a point, and returns its tip.
    int grow(int from, vec3 to, const Growth& growth, Random& random);
    /// The same, from the joint that costs least.
    int reach(vec3 to, const Growth& growth, Random& random);
    /// Makes each joint as thick as the wood that it carries needs.
    void thicken(float rootRadius, float tipRadius);

    const std::vector<Joint>& joints() const { return joints_; }

    /// With levels of detail that lose sides, bends and twigs. What is bare keeps more twigs.
    void addTo(const geometry::PartList& parts, bool isBare) const;
    /// For all wood that is thick enough to stop a body.
    void addColliders(const geometry::PartList& parts) const;

  private:
    /// Each runs from where it leaves its parent to a tip.
    std::vector<std::vector<Joint>> branches() const;

    std::vector<Joint> joints_;
};

}  // namespace salt::library::plants
