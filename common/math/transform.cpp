#include "common/math/transform.hpp"

#include "common/math/exact.hpp"

namespace salt::inline math {

mat4 translation(vec3 offset) {
    mat4 matrix(1);
    matrix[3] = vec4(offset, 1);
    return matrix;
}

mat4 scaling(vec3 factors) {
    mat4 matrix(1);
    for (int axis = 0; axis < 3; ++axis) {
        matrix[axis][axis] = factors[axis];
    }
    return matrix;
}

mat4 rotation(vec3 axis, float angle) {
    const float sine = exact::sin(angle);
    const float cosine = exact::cos(angle);
    mat4 matrix(1);
    for (int column = 0; column < 3; ++column) {
        const vec3 basis = matrix[column];
        const vec3 along = axis * axis[column];
        matrix[column] = vec4(along + (basis - along) * cosine + glm::cross(axis, basis) * sine, 0);
    }
    return matrix;
}

mat4 orientation(float yaw, float pitch, float roll) {
    return rotation({0, 1, 0}, yaw) * rotation({1, 0, 0}, pitch) * rotation({0, 0, 1}, roll);
}

vec3 lookDirection(float yaw, float pitch) {
    const float level = exact::cos(pitch);
    return {-exact::sin(yaw) * level, exact::sin(pitch), -exact::cos(yaw) * level};
}

Bounds transformBounds(const mat4& matrix, const Bounds& bounds) {
    if (bounds.empty()) {
        return bounds;
    }
    vec3 reach(0);
    for (int axis = 0; axis < 3; ++axis) {
        reach += glm::abs(vec3(matrix[axis])) * (bounds.size()[axis] / 2);
    }
    const vec3 centre = transformPoint(matrix, bounds.centre());
    return {centre - reach, centre + reach};
}

}  // namespace salt::inline math
