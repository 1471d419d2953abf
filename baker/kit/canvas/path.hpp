#pragma once

#include <vector>

#include "common/math/vectors.hpp"

// Outlines in the plane, with y running down. Curves are flattened as they are added.
namespace salt::inline kit::canvas {

using Line = std::vector<vec2>;

/// Closed contours, filled by the non-zero rule. All the shapes below wind the same way, so
/// adding them gives their union; `without` cuts a hole that lies inside.
struct Path {
    std::vector<Line> contours;

    Path& operator+=(const Path& other);
    Path without(const Path& hole) const;
    Path moved(vec2 offset) const;
    /// These are about the origin. A positive angle turns clockwise as drawn.
    Path scaled(vec2 factors) const;
    Path turned(float angle) const;
    Path slanted(float lean) const;
    /// Its z is 0.
    Bounds bounds() const;
    /// Centred in a box, and shrunk if it is larger.
    Path fitted(vec2 centre, vec2 size) const;
};

inline Path operator+(Path first, const Path& second) {
    return first += second;
}

/// Append to a line, from its last point.
void addQuadratic(Line& line, vec2 control, vec2 end);
void addCubic(Line& line, vec2 firstControl, vec2 secondControl, vec2 end);

/// Angles run clockwise as drawn, from +x.
Line arc(vec2 centre, float radius, float from, float to);
/// A smooth line from the first point to the last, drawn toward those between.
Line spline(const Line& points);
/// The stretches of `line` that a pattern of lengths on and off leaves.
std::vector<Line> dashed(const Line& line, float on, float off);

Path polygon(Line corners);
Path rectangle(vec2 centre, vec2 size);
Path disc(vec2 centre, float radius);
/// With a corner at the top.
Path regularPolygon(int sides, float radius);
/// Grown by `radius` all round, which rounds its corners.
Path grown(const Path& path, float radius);

enum class Cap { Round, Flat };
/// Joins are round.
Path stroke(const Line& line, float width, Cap cap = Cap::Round);
Path outline(const Path& path, float width);

}  // namespace salt::inline kit::canvas
