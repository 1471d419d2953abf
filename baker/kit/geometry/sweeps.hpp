#pragma once

#include <vector>

#include "baker/kit/geometry/extrusion.hpp"

// Shapes that follow a path. They are built where their points say, not about the origin.
namespace salt::inline kit::geometry {

struct Loft {
    float creaseAngle = radians(50);
    bool capped = true;
};
/// Skins closed rings that all have as many points. The result faces outward whichever way the
/// rings wind or follow each other.
Mesh loft(const std::vector<std::vector<vec3>>& rings, const Loft& options = {});

/// Where a loft's profile stands: in a plane of constant z.
struct Station {
    vec3 centre{0};
    vec2 scale{1};
    float roll = 0;
};
Mesh loft(const Outline& profile, const std::vector<Station>& stations, const Loft& options = {});

/// The Catmull-Rom curve through `points`, in steps of about `step` metres.
std::vector<vec3> smoothPath(const std::vector<vec3>& points, float step);
/// Straight runs between `points`, with each corner bent over `reach` metres either side.
std::vector<vec3> bentPath(const std::vector<vec3>& points, float reach, int arcSteps = 3);

/// A round, capped section along exactly these points; a ring if the last is the first.
Mesh pipe(const std::vector<vec3>& path, float radius, int sides = 6);
Mesh rod(vec3 from, vec3 to, float radius, int sides = 6);
/// A pipe along smoothPath(points, step).
Mesh tube(const std::vector<vec3>& points, float radius, int sides = 6, float step = 0.1F);
/// A lathe whose sharp corners are hard.
Mesh turned(const std::vector<vec2>& profile, int segments = 16);
/// A pipe through `points`, bent at each.
Mesh bentPipe(const std::vector<vec3>& points, float radius, float reach, int sides = 6);
/// Hangs `sag` metres below the straight line at its middle.
Mesh cable(vec3 from, vec3 to, float sag, float radius, int sides = 5, float step = 0.4F);

/// Puts the origin midway between two points, with +Z toward `to` and +X level.
mat4 frameBetween(vec3 from, vec3 to);
/// A bar whose `section` is (width, height); chamfered if `bevel` is above 0.
Mesh beam(vec3 from, vec3 to, vec2 section, float bevel = 0);
Mesh beam(vec3 from, vec3 to, const Outline& section);

}  // namespace salt::inline kit::geometry
