#pragma once

#include "baker/library/plants/foliage.hpp"
#include "baker/library/plants/wood.hpp"

// The shapes into which woody plants grow.
namespace salt::library::plants {

/// Lengths are metres.
struct Form {
    float height = 1;
    float width = 1;
    float trunk = 0;  ///< the share of its height that is bare of branches
    float radius = 0.1F;
    float gnarl = 0;
    float lean = 0;      ///< of its top toward +X, as a share of its height
    float flatness = 0;  ///< of its boughs: 0 is round, and 1 in layers
    float spray = 0.5F;  ///< the length of one
    float fullness = 1;  ///< the share of the usual sprays that it has
};

struct Plant {
    Wood wood;
    std::vector<Spray> sprays;
};

/// A trunk that forks into limbs, each of which ends in a bough.
Plant spreadingTree(const Form& form, Random& random);
/// One trunk to the top, with whorls of branches that shorten upward.
Plant conicalTree(const Form& form, Random& random);
/// Many stems from the ground; with `upright` near 1 they stand like a broom.
Plant bush(const Form& form, float upright, Random& random);

}  // namespace salt::library::plants
