#pragma once

#include <vector>

#include "baker/kit/geometry/lod.hpp"
#include "baker/library/props/hardware.hpp"

// Parts that large structures share. They are made to be seen from ten metres or more.
namespace salt::library::scenery {

using namespace geometry;

constexpr vec3 kTwentyFootBox = {2.44F, 2.59F, 6.06F};
constexpr vec3 kFortyFootBox = {2.44F, 2.59F, 12.19F};
constexpr vec3 kSodiumLight = {1.0F, 0.56F, 0.22F};
constexpr vec3 kHalideLight = {0.75F, 0.88F, 1.0F};

/// PartList::add for what no level of detail may simplify: each small part of a far thing would
/// vanish, though together they make its outline.
Part& addWhole(const PartList& parts, const Mesh& mesh);

/// An upright box without a bottom, standing on `foot`.
Mesh tower(vec3 foot, vec3 size);
/// Two rails and their posts.
Mesh handrail(vec3 from, vec3 to, float thickness = 0.05F);
/// Two chords, the second `rise` from the first, with a zigzag between them.
Mesh lattice(vec3 from, vec3 to, vec3 rise, int bays, float thickness);

/// A container along Z, standing on the origin, with no fittings. Unless it is `ribbed`, its
/// ribs are only in its normal map.
void addPlainContainer(const PartList& parts, vec3 size, Paint paint, bool ribbed);
/// Containers along Z, `across` by `along` piles of 1 to `tallest`, centred on the origin.
void addContainerPiles(const PartList& parts, ivec2 piles, int tallest, Random& random);

/// Rows of windows in the plane z = 0, centred on the origin. A hash of its place says whether each
/// is lit; with `litOnly`, the others are left out.
struct WindowGrid {
    ivec2 count{1};
    vec2 spacing{1};
    vec2 size{1};
    float litShare = 0.4F;
    bool litOnly = false;
};
void addWindows(const PartList& parts, const WindowGrid& grid, std::uint32_t seed);

}  // namespace salt::library::scenery
