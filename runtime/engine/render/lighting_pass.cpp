#include "runtime/engine/render/lighting_pass.hpp"

#include "runtime/engine/render/surface_pass.hpp"

namespace salt::inline engine::render {

Target makeRadianceTarget(ivec2 size, int levels) {
    return {size, {Format::Rgba16F, Format::Depth32F}, 0, levels};
}

LightingPass::LightingPass(Gpu& gpu)
    : gpu_(gpu),
      program_(gpu.buildVariants(kScreenVertex, "shaders/render/lighting.frag.glsl")),
      sky_(gpu.buildScreen("shaders/render/sky.frag.glsl")) {}

void LightingPass::draw(const Target& surfaces, const Target& radiance) {
    radiance.bind();
    surfaces.bindTexture(0, kSurfaceColour);
    surfaces.bindTexture(1, kSurfaceWords);
    surfaces.bindTexture(2, kSurfaceDepth);
    if (surfaces.samples() > 0) {
        Gpu::use(program_.full);
        gpu_.drawScreen();
        return;
    }
    Gpu::use(program_.lean, Blend::Off, Depth::OnlySurfaces);
    gpu_.drawScreen();
    Gpu::use(sky_, Blend::Off, Depth::Test);
    gpu_.drawScreen();
}

}  // namespace salt::inline engine::render
