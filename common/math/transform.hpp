#pragma once

#include <glm/mat3x3.hpp>
#include <glm/mat4x4.hpp>

#include "common/math/vectors.hpp"

// glm's own rotation helpers call libm; these give the same bits everywhere.
namespace salt::inline math {

using glm::mat3;
using glm::mat4;

mat4 translation(vec3 offset);
mat4 scaling(vec3 factors);
/// Anticlockwise about the unit `axis`, seen from its tip.
mat4 rotation(vec3 axis, float angle);
/// Rolls about Z, then pitches about X, then yaws about Y.
mat4 orientation(float yaw, float pitch = 0, float roll = 0);

/// The direction in which a viewer with this yaw and pitch looks; positive pitch looks up.
vec3 lookDirection(float yaw, float pitch = 0);

inline vec3 transformPoint(const mat4& matrix, vec3 point) {
    return matrix * vec4(point, 1);
}

inline vec3 transformDirection(const mat4& matrix, vec3 direction) {
    return matrix * vec4(direction, 0);
}

Bounds transformBounds(const mat4& matrix, const Bounds& bounds);

}  // namespace salt::inline math
