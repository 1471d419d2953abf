#pragma once

#include <vector>

#include "baker/kit/geometry/mesh.hpp"

// Boxes, sheets and solids of revolution. All are centred on the origin, but for the lathe, which
// is where its profile says. Round things stand along Y; flat things face +Z.
namespace salt::inline kit::geometry {

/// 12 triangles, for what is too small or too far for its edges to matter.
Mesh box(vec3 size);
/// 24 vertices and 44 triangles. The bevels share the faces' vertices, so they shade as if round.
Mesh chamferBox(vec3 size, float bevel = 0.006F);
/// Each face has `cells` flat cells along each axis, and each edge turns in 2 * `arcSteps` steps.
Mesh roundedBox(vec3 size, float radius, int arcSteps = 1, ivec3 cells = ivec3(1));

/// One-sided.
Mesh sheet(vec2 size, ivec2 cells = ivec2(1));
Mesh disc(float radius, int segments = 12);

struct Corrugation {
    vec2 size{1};
    float period = 0.278F;  ///< stretched a little, so that a whole number fits
    float depth = 0.036F;
    float slope = 0.24F;  ///< the share of a period that each of its two slopes takes
    int rows = 1;         ///< more, to take dents
    float grooveShade = 0.82F;
};
/// A one-sided trapezoid sheet with upright ribs and four vertices a period in each row. The
/// crests lie at z = 0 and the grooves behind.
Mesh corrugated(const Corrugation& corrugation);

/// Turns a profile of (radius, height) about Y. Going up the profile, the outside is on the
/// right: a solid starts and ends on the axis, bottom first. Normals come from the profile, and a
/// repeated point makes a hard edge. A `sweep` under a full turn starts at +Z, toward +X.
Mesh lathe(const std::vector<vec2>& profile, int segments = 16, float sweep = kTau);
/// The profile with each corner that turns by more than `creaseAngle` repeated.
std::vector<vec2> hardCorners(const std::vector<vec2>& profile, float creaseAngle = radians(40));

Mesh cylinder(float radius, float height, int segments = 12, float bevel = 0);
Mesh cone(float bottomRadius, float topRadius, float height, int segments = 12);
/// A length of pipe, open through the middle.
Mesh hollowCylinder(float outerRadius, float innerRadius, float height, int segments = 12);
Mesh sphere(float radius, int segments = 12);
Mesh torus(float radius, float tubeRadius, int segments = 16, int sides = 6);

}  // namespace salt::inline kit::geometry
