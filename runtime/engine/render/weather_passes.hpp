#pragma once

#include <array>

#include "common/cache/level/level.hpp"
#include "runtime/engine/render/gpu.hpp"
#include "runtime/engine/render/preset.hpp"
#include "runtime/engine/render/uniforms.hpp"

namespace salt::inline engine::render {

/// Ambient occlusion and the sun's shafts, from the scene's depth, at reduced resolution.
class AirPass {
  public:
    explicit AirPass(Gpu& gpu);

    void resize(ivec2 size);
    /// Leaves the result bound to kAirUnit.
    void draw(const Preset& preset);
    /// Binds air that is unoccluded and sunlit instead, for a view that has no pass of its own.
    void bindOpenAir() const;

  private:
    Gpu& gpu_;
    const Variants& program_;
    Program blurProgram_;
    Target noisy_;
    Target air_;
    Target openAir_;
};

/// Draws the sea into the surface buffer that is bound.
class SeaPass {
  public:
    SeaPass(Gpu& gpu, const Level& level);

    void draw(double time, const Preset& preset);

  private:
    Gpu& gpu_;
    const Level& level_;
    Program program_;
    std::array<vec4, kShoreCount> shores_{};
};

/// Blends streaks and splashes over the light that is bound. They have no state but the time.
class RainPass {
  public:
    explicit RainPass(Gpu& gpu);

    /// `amount` is from 0 to 1.
    void draw(float amount);

  private:
    Gpu& gpu_;
    Program program_;
};

}  // namespace salt::inline engine::render
