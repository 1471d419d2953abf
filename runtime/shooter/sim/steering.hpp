#pragma once

#include <algorithm>
#include <cmath>

#include "common/math/exact.hpp"
#include "common/math/random.hpp"
#include "common/math/vectors.hpp"

namespace salt::shooter::sim {

/// The same direction, in [-pi, pi].
inline float wrapAngle(float angle) {
    return std::remainder(angle, kTau);
}

/// `from`, moved towards `to` by at most `most`.
inline float approach(float from, float to, float most) {
    return std::abs(to - from) <= most ? to : from + std::copysign(most, to - from);
}

inline vec3 approach(vec3 from, vec3 to, float most) {
    const float distance = glm::distance(from, to);
    return distance <= most ? to : from + (to - from) * (most / distance);
}

inline vec3 flattened(vec3 vector) {
    return {vector.x, 0, vector.z};
}

inline float levelDistance(vec3 from, vec3 to) {
    return glm::length(flattened(to - from));
}

/// `vector` at unit length, or `fallback` if it is too short to have a direction.
inline vec3 unitOr(vec3 vector, vec3 fallback = vec3(0)) {
    const float length = glm::length(vector);
    return length > 1e-5F ? vector / length : fallback;
}

/// A quarter turn to the right of a level direction.
inline vec3 rightOf(vec3 forward) {
    return {-forward.z, 0, forward.x};
}

/// The yaw and pitch that look along `direction`.
inline vec2 anglesOf(vec3 direction) {
    return {exact::atan2(-direction.x, -direction.z),
            exact::atan2(direction.y, glm::length(flattened(direction)))};
}

inline float turnTowards(float yaw, float wanted, float most) {
    return wrapAngle(yaw + std::clamp(wrapAngle(wanted - yaw), -most, most));
}

/// The unit `direction`, strayed by at most the small angle `spread`, and more often by little.
inline vec3 scattered(vec3 direction, float spread, Random& random) {
    const vec3 across = glm::cross(direction, random.direction());
    const float share = std::sqrt(random.unit());
    return glm::normalize(direction + across * (share * spread));
}

/// Counts a timer down to zero.
inline void runDown(float& timer, float seconds) {
    timer = std::max(timer - seconds, 0.0F);
}

}  // namespace salt::shooter::sim
