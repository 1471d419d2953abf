#include "runtime/engine/render/surface_pass.hpp"

#include <epoxy/gl.h>

#include <array>

namespace salt::inline engine::render {
namespace {

constexpr const char* kMeshVertex = "shaders/render/mesh.vert.glsl";

}  // namespace

Target makeSurfaceBuffer(ivec2 size, int samples) {
    return {size, {GL_RGBA8, GL_RG32UI, GL_DEPTH_COMPONENT32F}, samples};
}

SurfacePass::SurfacePass(Gpu& gpu)
    : gpu_(gpu),
      solid_(gpu.build(kMeshVertex, "shaders/render/solid.frag.glsl")),
      posed_(gpu.buildVariants(kMeshVertex, "shaders/render/posed.frag.glsl", {"POSED"})),
      ground_(gpu.buildVariants(kMeshVertex, "shaders/render/ground.frag.glsl")),
      cutout_(gpu.build(kMeshVertex, "shaders/render/cutout.frag.glsl", {"POSED"})),
      decal_(gpu.build(kMeshVertex, "shaders/render/decal.frag.glsl", {"POSED", "DECAL"})),
      glass_(gpu.build(kMeshVertex, "shaders/render/glass.frag.glsl", {"POSED"})) {}

void SurfacePass::setPreset(const Preset& preset) {
    lean_ = preset.lean;
    setFiltering(sampler_, preset);
    setFiltering(reliefSampler_, preset);
    if (preset.lean) {
        // A software driver decodes a whole block for each texel that it reads.
        glSamplerParameteri(reliefSampler_, GL_TEXTURE_MIN_FILTER, GL_NEAREST_MIPMAP_NEAREST);
        glSamplerParameterf(reliefSampler_, GL_TEXTURE_LOD_BIAS, 0);
    }
}

void SurfacePass::draw(const DrawList& list, const assets::MaterialMaps& maps,
                       Technique technique) {
    const std::array<GLuint, 3> samplers = {sampler_, reliefSampler_, reliefSampler_};
    glBindSamplers(0, samplers.size(), samplers.data());
    list.draw(gpu_, maps, technique);
    glBindSamplers(0, samplers.size(), nullptr);
}

void SurfacePass::drawSolids(const DrawList& list, const assets::MaterialMaps& maps,
                             const Target& surfaces) {
    surfaces.bind();
    Gpu::use(lean_ ? posed_.lean : posed_.full, Blend::Off, Depth::TestAndWrite);
    const float farthest = 0;
    glClearBufferfv(GL_DEPTH, 0, &farthest);
    draw(list, maps, Technique::Posed);
    glUseProgram(solid_);
    draw(list, maps, Technique::Solid);
    glUseProgram(lean_ ? ground_.lean : ground_.full);
    draw(list, maps, Technique::Ground);
    glUseProgram(cutout_);
    draw(list, maps, Technique::Cutout);
}

void SurfacePass::drawDecals(const DrawList& list, const assets::MaterialMaps& maps) {
    Gpu::use(decal_, Blend::Premultiplied, Depth::Test);
    glBlendFuncSeparate(GL_ONE, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE_MINUS_SRC_ALPHA);
    glColorMaski(kSurfaceWords, GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
    draw(list, maps, Technique::Decal);
    glColorMaski(kSurfaceWords, GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
}

void SurfacePass::drawGlass(const DrawList& list, const assets::MaterialMaps& maps) {
    Gpu::use(glass_, Blend::Premultiplied, Depth::Test);
    draw(list, maps, Technique::Glass);
}

}  // namespace salt::inline engine::render
