#pragma once

#include <cmath>

#include "common/math/vectors.hpp"

namespace salt::shooter::view::actors {

/// Three damped springs, one an axis. They advance by the closed form of their motion, so a frame
/// of any length is stable and gives what many short ones would.
struct Springs {
    float frequency = 10;  ///< radians a second, undamped
    float damping = 0.7F;  ///< a share of the critical damping; below 1
    vec3 value{0};
    vec3 velocity{0};

    void advance(float seconds, vec3 rest = vec3(0)) {
        const float decay = frequency * damping;
        const float ringing = frequency * std::sqrt(1 - damping * damping);
        const float fade = std::exp(-decay * seconds);
        const float cosine = fade * std::cos(ringing * seconds);
        const float sine = fade * std::sin(ringing * seconds) / ringing;
        const vec3 offset = value - rest;
        value = rest + offset * cosine + (velocity + offset * decay) * sine;
        velocity = velocity * cosine - (offset * (frequency * frequency) + velocity * decay) * sine;
    }
};

/// From 0 to 1 between `from` and `to`, with no jump in speed or acceleration at either end.
inline float smootherstep(float from, float to, float at) {
    const float t = glm::clamp((at - from) / (to - from), 0.0F, 1.0F);
    return t * t * t * (t * (6 * t - 15) + 10);
}

/// The share of the way to its goal that something covers, if it closes the gap at `rate` a second.
inline float easing(float rate, float seconds) {
    return 1 - std::exp(-rate * seconds);
}

}  // namespace salt::shooter::view::actors
