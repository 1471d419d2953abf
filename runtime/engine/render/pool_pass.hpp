#pragma once

#include "common/cache/level/level.hpp"
#include "runtime/engine/render/camera.hpp"
#include "runtime/engine/render/gpu.hpp"
#include "runtime/engine/render/preset.hpp"

namespace salt::inline engine::render {

/// Draws a level's pools over its lit picture, from a copy of which they take both their beds and
/// what they mirror. So any number of heights cost no further pass over the scene.
class PoolPass {
  public:
    PoolPass(Gpu& gpu, const Level& level, bool rains);

    /// `radiance` must be bound, and its depth be at kSceneDepthUnit.
    void draw(const Target& radiance, const Camera& eye, const Preset& preset);

  private:
    Gpu& gpu_;
    const Level& level_;
    Program program_;
    Target dry_;
    device::Sampler unfiltered_{kUnfiltered};
};

}  // namespace salt::inline engine::render
