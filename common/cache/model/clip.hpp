#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "common/core/buffer.hpp"
#include "common/math/transform.hpp"

namespace salt::inline cache {

/// A transform in the parts that a clip replaces: it scales, then rotates, then translates.
struct Trs {
    vec3 translation{0};
    vec4 rotation{0, 0, 0, 1};  ///< a unit quaternion, w last
    vec3 scale{1};
};

mat4 toMatrix(const Trs& parts);

enum class AnimatedProperty : std::uint8_t { Translation, Rotation, Scale, Weights };

/// The keys of one property of one node. Before the first and after the last, it holds still.
struct AnimationChannel {
    /// For Weights, a node with morph targets; otherwise one that has `trs` and no skin.
    std::size_t node = 0;
    AnimatedProperty property = AnimatedProperty::Translation;
    /// Holds each key until the next. Otherwise it is linear, and rotations take the shorter arc.
    bool step = false;
    /// Seconds: at least one, from 0 or later, and rising strictly.
    Buffer<float> times;
    /// For each key: 3 numbers, a unit quaternion's 4, or a weight for each morph target.
    Buffer<float> values;
};

struct AnimationClip {
    std::string name;
    /// At least one, and no two for the same property of the same node.
    std::vector<AnimationChannel> channels;

    /// The time of its last key, in seconds.
    float duration() const;
};

}  // namespace salt::inline cache
