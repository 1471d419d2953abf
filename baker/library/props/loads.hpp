#pragma once

#include "baker/library/props/hardware.hpp"

// Goods that are props of their own and also parts of others. They add no colliders.
namespace salt::library::props {

constexpr vec3 kPalletSize(1.2F, 0.144F, 0.8F);

void addPallet(const geometry::PartList& parts, float wear, Random& random);
/// With a quarter of the triangles, for under a load.
void addPlainPallet(const geometry::PartList& parts, Random& random);
/// Taped shut, and caved in by `crush`, 0 to 1.
void addCarton(const geometry::PartList& parts, vec3 size, float crush, Random& random);
/// Layers of cartons over a pallet's area, the last of them partly taken. Returns their height.
float addCartonStack(const geometry::PartList& parts, int layers, float crush, Random& random);
void addCrate(const geometry::PartList& parts, vec3 size, bool planked, Random& random);

}  // namespace salt::library::props
