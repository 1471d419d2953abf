#pragma once

#include <array>

#include "runtime/engine/render/preset.hpp"
#include "runtime/engine/render/uniforms.hpp"

namespace salt::inline cache {
class Cache;
}

namespace salt::inline engine::render {

/// The ground's baked mask, markings and detail on the GPU. Where a cache lacks one, the ground is
/// even, damp and unmarked.
class GroundMaps {
  public:
    explicit GroundMaps(const Cache& cache);

    void setPreset(const Preset& preset);
    void describe(WorldUniforms& world) const;
    /// To kGroundMaskUnit and the units after it.
    void bind() const;

  private:
    std::array<device::Texture, 4> textures_;
    device::Sampler sampler_;
    vec2 origin_{0};
    float maskSize_ = 1;
    float detailSize_ = 1;
    float jointSpacing_ = 0;
};

}  // namespace salt::inline engine::render
