#pragma once

#include <array>

#include "runtime/engine/render/frame.hpp"
#include "runtime/engine/render/uniforms.hpp"

namespace salt::inline engine::render {

/// A way of looking at the scene, for choosing what to draw and for drawing it.
class Camera {
  public:
    /// The eye's.
    Camera(const Frame& frame, ivec2 size);
    /// Looks along `-toward` at all of `box`, with parallel rays.
    Camera(vec3 toward, const Bounds& box, int side);

    /// The same view, seen in a level mirror; nothing below the mirror is drawn.
    Camera mirrored(float level, ivec2 size) const;

    bool sees(const Bounds& box) const;
    /// The metres that one pixel spans at the nearest point of `box`.
    float pixelSize(const Bounds& box) const;
    float distanceTo(const Bounds& box) const;

    mat4 worldFromEye() const;
    /// From the world to (u, v, depth). For parallel rays only, as is span().
    mat4 textureFromWorld() const;
    vec3 span() const { return span_; }

    ViewUniforms uniforms{};

  private:
    void findPlanes();

    std::array<vec4, 5> planes_{};
    vec3 span_{0};
};

}  // namespace salt::inline engine::render
