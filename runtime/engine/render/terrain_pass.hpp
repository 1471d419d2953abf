#pragma once

#include "common/cache/terrain/terrain_data.hpp"
#include "runtime/engine/render/draw_list.hpp"
#include "runtime/engine/render/preset.hpp"

namespace salt::inline engine::render {

/// Draws the tiles of a terrain into the surface buffer. Without one, it builds and loads nothing.
class TerrainPass {
  public:
    /// Starts on its programs and its files. setPreset waits for those.
    TerrainPass(Gpu& gpu, assets::TextureReader& reader, bool hasTerrain, const Preset& preset);

    void setPreset(const Preset& preset);
    void draw(const DrawList& list, const assets::MaterialMaps& maps) const;

  private:
    void loadMaps();
    void loadCoats(int largestSide);

    Gpu& gpu_;
    assets::TextureReader& reader_;
    TerrainData terrain_;  ///< without its images
    const Variants* programs_ = nullptr;
    bool lean_ = false;
    int coatSide_ = 0;
    vec4 mapScales_{0};
    std::vector<vec4> coatShapes_;
    std::vector<vec4> coatTraits_;
    device::Texture maps_;
    device::Texture roads_;
    device::Texture colours_;
    device::Texture reliefs_;
    device::Sampler mapSampler_;
    device::Sampler coatSampler_;
};

}  // namespace salt::inline engine::render
