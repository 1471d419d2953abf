#pragma once

#include <cmath>

#include "common/math/transform.hpp"

namespace salt::inline cache {

/// Looks along `-toward` at all of a box, with parallel rays: the sun's view, or the rain's. The
/// baker and the runtime draw into the same maps, so they share it.
struct DepthView {
    DepthView(vec3 toward, const Bounds& box) {
        /// How far toward the light from the box a caster's distance is still known.
        constexpr float kCasterReach = 60;  // metres
        const vec3 upward = std::abs(toward.y) > 0.99F ? vec3(0, 0, -1) : vec3(0, 1, 0);
        const vec3 right = glm::normalize(glm::cross(upward, toward));
        const mat4 turn = glm::transpose(mat3(right, glm::cross(toward, right), toward));
        Bounds seen = transformBounds(turn, box);
        seen.max.z += kCasterReach;
        span = glm::max(seen.size(), 1.0F);
        textureFromWorld = scaling(1.0F / span) * translation(-seen.min) * turn;
    }

    mat4 textureFromWorld{1};  ///< to (u, v, depth), where 1 is nearest to the light
    vec3 span{1};              ///< the metres that each of those covers
};

}  // namespace salt::inline cache
