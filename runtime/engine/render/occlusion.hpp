#pragma once

#include <array>
#include <span>

#include "common/cache/level/level.hpp"
#include "runtime/engine/render/camera.hpp"

namespace salt::inline engine::render {

/// What a level's occluders hide from one perspective view. They are drawn into a small depth
/// buffer on the CPU. Unlike visibility baked between cells, that holds for any eye, a mirror's
/// too; unlike the GPU's queries, it answers in the same frame.
class Occlusion {
  public:
    static constexpr int kWidth = 192;
    static constexpr int kHeight = 108;

    Occlusion(std::span<const Occluder> occluders, const Camera& camera);

    /// Whether all of `box` that is in view lies behind occluders. A slit between two of them may
    /// be overlooked if it is under a hundredth of the view's height.
    bool hides(const Bounds& box) const;

  private:
    /// From the world to a space in which (x / z, y / z) is a position in the buffer.
    mat4 bufferFromWorld_{1};
    vec3 eye_;
    float pixelAngle_;
    std::array<float, std::size_t{kWidth} * kHeight> nearness_{};  ///< 1 / z, row by row
};

}  // namespace salt::inline engine::render
