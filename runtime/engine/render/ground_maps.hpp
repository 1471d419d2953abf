#pragma once

#include <array>

#include "common/cache/level/ground_map.hpp"
#include "runtime/engine/render/preset.hpp"
#include "runtime/engine/render/uniforms.hpp"

namespace salt::inline engine::assets {
class TextureReader;
}

namespace salt::inline engine::render {

/// The ground's baked mask, markings and detail on the GPU. Where a cache lacks one, the ground is
/// even, damp and unmarked.
class GroundMaps {
  public:
    /// Maps for the `lean` programs are coarser, and lack the slopes, until sharpen().
    GroundMaps(assets::TextureReader& reader, bool lean);

    /// How much is read of one of the level's maps; 0 for nothing.
    static int largestSideOf(std::string_view path, bool lean);

    const GroundMap& mask() const { return mask_; }
    void setPreset(const Preset& preset);
    void sharpen();
    void describe(WorldUniforms& world) const;
    /// To kGroundMaskUnit and the units after it.
    void bind() const;

  private:
    assets::TextureReader& reader_;
    GroundMap mask_;
    bool lean_;
    std::array<device::Texture, 4> textures_;
    device::Sampler sampler_;
    device::Sampler detailSampler_;
    vec2 origin_{0};
    float maskSize_ = 1;
    float detailSize_ = 1;
    float glitter_ = 1;
    float jointSpacing_ = 0;
};

}  // namespace salt::inline engine::render
