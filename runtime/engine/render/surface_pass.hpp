#pragma once

#include "runtime/engine/render/draw_list.hpp"
#include "runtime/engine/render/preset.hpp"

namespace salt::inline engine::render {

/// The attachments of a surface buffer; see surface_buffer.glsl.
constexpr std::size_t kSurfaceColour = 0;
constexpr std::size_t kSurfaceWords = 1;
constexpr std::size_t kSurfaceDepth = 2;

Target makeSurfaceBuffer(ivec2 size, int samples);

/// Draws meshes with their materials.
class SurfacePass {
  public:
    explicit SurfacePass(Gpu& gpu);

    void setPreset(const Preset& preset);

    /// Binds and clears the buffer, and draws what is opaque into it.
    void drawSolids(const DrawList& list, const assets::MaterialMaps& maps, const Target& surfaces);
    /// Into the surface buffer that is bound.
    void drawDecals(const DrawList& list, const assets::MaterialMaps& maps);
    /// Over the light that is bound.
    void drawGlass(const DrawList& list, const assets::MaterialMaps& maps);

  private:
    void draw(const DrawList& list, const assets::MaterialMaps& maps, Technique technique);

    Gpu& gpu_;
    gl::Program solid_;
    const Variants& posed_;
    const Variants& ground_;
    gl::Program cutout_;
    gl::Program decal_;
    gl::Program glass_;
    gl::Sampler sampler_ = gl::createSampler();
    gl::Sampler reliefSampler_ = gl::createSampler();  ///< for the ORM and normal maps
    bool lean_ = false;
};

}  // namespace salt::inline engine::render
