#pragma once

#include "runtime/engine/render/draw_list.hpp"
#include "runtime/engine/render/preset.hpp"

namespace salt::inline engine::render {

class TerrainPass;

/// The attachments of a surface buffer; see surface_buffer.glsl.
constexpr std::size_t kSurfaceColour = 0;
constexpr std::size_t kSurfaceWords = 1;
constexpr std::size_t kSurfaceDepth = 2;

Target makeSurfaceBuffer(ivec2 size, int samples);

/// Draws meshes with their materials.
class SurfacePass {
  public:
    /// `onlyLean` if no full program is built at the start.
    SurfacePass(Gpu& gpu, const OptionalPrograms& optional, const TerrainPass& terrain, bool rains,
                bool onlyLean);

    void setPreset(const Preset& preset) { lean_ = preset.lean; }

    /// Binds and clears the buffer, and draws what is opaque into it.
    void drawSolids(const DrawList& list, const assets::MaterialMaps& maps, const Target& surfaces);
    /// Into the surface buffer that is bound.
    void drawDecals(const DrawList& list, const assets::MaterialMaps& maps);
    /// Both draw over the light that is bound.
    void drawEmission(const DrawList& list, const assets::MaterialMaps& maps);
    void drawGlass(const DrawList& list, const assets::MaterialMaps& maps);

  private:
    Gpu& gpu_;
    const OptionalPrograms& optional_;
    const TerrainPass& terrain_;
    const Variants& solid_;
    /// It only reads the software relief, so the full one does for any other start.
    Program leanSolid_;
    const Variants& posed_;
    const Variants& ground_;
    const Variants& cutout_;
    Program decal_;
    const Variants& glass_;
    bool lean_ = false;
};

}  // namespace salt::inline engine::render
