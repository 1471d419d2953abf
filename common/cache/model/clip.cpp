#include "common/cache/model/clip.hpp"

#include <algorithm>

namespace salt::inline cache {

mat4 toMatrix(const Trs& parts) {
    const vec3 axis(parts.rotation);
    mat4 matrix = translation(parts.translation);
    for (int column = 0; column < 3; ++column) {
        const vec3 basis = matrix[column];
        const vec3 across = 2.0F * glm::cross(axis, basis);
        const vec3 turned = basis + parts.rotation.w * across + glm::cross(axis, across);
        matrix[column] = vec4(turned * parts.scale[column], 0);
    }
    return matrix;
}

float AnimationClip::duration() const {
    float last = 0;
    for (const AnimationChannel& channel : channels) {
        last = std::max(last, channel.times.back());
    }
    return last;
}

}  // namespace salt::inline cache
