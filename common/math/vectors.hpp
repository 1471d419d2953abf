#pragma once

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

// World space is glTF's: metres, right-handed, +Y up. Angles are radians in code and degrees in
// recipes. Yaw turns anticlockwise seen from above, and at yaw 0 a viewer looks along -Z.
namespace salt::inline math {

using glm::ivec2;
using glm::ivec3;
using glm::vec2;
using glm::vec3;
using glm::vec4;

constexpr float kPi = 3.14159265358979F;
constexpr float kTau = 2 * kPi;

constexpr float radians(float degrees) {
    return degrees * (kPi / 180);
}

/// An axis-aligned box; empty until something is added.
struct Bounds {
    vec3 min{1e30F};
    vec3 max{-1e30F};

    bool empty() const { return min.x > max.x; }
    vec3 centre() const { return (min + max) * 0.5F; }
    vec3 size() const { return max - min; }
    void add(vec3 point) {
        min = glm::min(min, point);
        max = glm::max(max, point);
    }
    void add(const Bounds& other) {
        min = glm::min(min, other.min);
        max = glm::max(max, other.max);
    }
};

}  // namespace salt::inline math
