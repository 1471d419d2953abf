#pragma once

#include <vector>

#include "baker/kit/geometry/part_list.hpp"
#include "common/math/random.hpp"

// Leaves are cut-outs on cards. Their texture has four pictures, two by two.
namespace salt::library::plants {

/// A twig's worth of leaves: a square that stands on a corner, folded along its stem.
struct Spray {
    vec3 base{0};
    vec3 along{0, 1, 0};   ///< unit
    vec3 facing{0, 0, 1};  ///< roughly
    float length = 1;
};

/// Linear colours.
struct Colouring {
    vec3 live{1};
    vec3 dry{1};
    float dryness = 0;

    /// The paint that all cards share.
    vec3 brightest() const { return glm::max(glm::max(live, dry), 0.01F); }
    /// What a vertex multiplies that by. `luck`, from 0 to 1, says how soon it dries.
    vec3 shade(float luck) const;
};

/// Shades them as one mass: normals lean out of it, and what lies deep in it is dark. Coarser
/// levels have fewer and larger cards, which cover as much.
void addSprays(const geometry::PartList& parts, const std::vector<Spray>& sprays,
               const Colouring& colouring, Random& random);

/// Blades that rise from one spot, on cards that lean outward.
struct Tuft {
    vec3 root{0};
    float height = 0.5F;
    float splay = 0.5F;  ///< how far they lean, from 0 to 1
    float heads = 0;     ///< the share of its cards that have seed heads
};

void addTufts(const geometry::PartList& parts, const std::vector<Tuft>& tufts,
              const Colouring& colouring, Random& random);

}  // namespace salt::library::plants
