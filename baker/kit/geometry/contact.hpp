#pragma once

#include <optional>

#include "common/cache/collision/shapes.hpp"

// How colliders of any shape lie toward points and toward each other, for placing and checking.
namespace salt::inline kit::geometry {

float distanceToTriangle(vec3 point, const Triangle& triangle);
/// To its nearest face, from either side; `reach` if none is nearer.
float distanceToSurface(const Collider& collider, vec3 point, float reach);

/// Triangles enclose a point if it sees their backs all round, so an open sheet encloses nothing.
bool encloses(const Collider& collider, vec3 point);

/// Whether a box or a slope shares more than a millimetre with `other`, or lies within it.
bool cutsInto(const Collider& solid, const Collider& other);

/// Whether all of `box` is inside the collider.
bool liesWithin(const Bounds& box, const Collider& collider);

/// How deeply the two cut into each other, if by more than `least`. Between boxes and slopes it is
/// how far they must move to clear. Of triangles, some thousands are tried.
std::optional<float> overlapOf(const Collider& first, const Collider& second, float least);

/// How far `falling` sinks before it meets `below`, up to `most`; 0 if they overlap already.
float fallOnto(const Collider& falling, const Collider& below, float most);

}  // namespace salt::inline kit::geometry
