#pragma once

#include <vector>

#include "baker/kit/geometry/mesh.hpp"

namespace salt::inline kit::geometry {

/// A polygon that does not cross itself, wound either way, without its first point repeated.
using Outline = std::vector<vec2>;

Outline rectangle(vec2 size, vec2 centre = vec2(0));
Outline circle(float radius, int segments = 12, vec2 centre = vec2(0));
Outline roundedRectangle(vec2 size, float radius, int arcSteps = 2, vec2 centre = vec2(0));
/// Each corner replaced by a curve of `arcSteps` steps that starts `reach` before it.
Outline roundedCorners(const Outline& outline, float reach, int arcSteps = 2);
/// Rolled steel sections, centred. The channel opens toward +X and the angle toward +X and +Y.
Outline iSection(vec2 size, float thickness);
Outline channelSection(vec2 size, float thickness);
Outline angleSection(vec2 size, float thickness);

/// Positive if the outline winds anticlockwise.
float signedArea(const Outline& outline);

/// The outline less its holes, flat at z = 0 and facing +Z. Fails if edges cross or a hole is not
/// inside.
Mesh polygon(const Outline& outline, const std::vector<Outline>& holes = {});

struct Extrusion {
    std::vector<Outline> holes;
    float creaseAngle = radians(35);  ///< corners that turn by less are shaded smooth
    float bevel = 0;                  ///< on the rims of both ends
};
/// A solid from z = -depth / 2 to depth / 2.
Mesh extrude(const Outline& outline, float depth, const Extrusion& options = {});

}  // namespace salt::inline kit::geometry
