#include "runtime/engine/render/lighting_pass.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

#include "runtime/engine/render/surface_pass.hpp"

namespace salt::inline engine::render {
namespace {

/// Two corners, in clip space, round all that a light reaches.
vec4 rectangleOf(const LightUniforms& light, const ViewUniforms& view) {
    /// The first-person model lies within this, and is seen through another lens.
    constexpr float kArmsReach = 0.5F;  // metres
    const float range = 1 / std::sqrt(light.inverseRangeSquared);
    const vec3 seen = (light.position - view.eye) * mat3(view.right, view.up, view.forward);
    if (seen.z - range < kArmsReach) {
        return {-1, -1, 1, 1};
    }
    const vec2 lens(view.lens * view.aspect, view.lens);
    const vec4 sides(vec2(seen) - range, vec2(seen) + range);
    const vec4 near = sides / vec4(lens, lens) / (seen.z - range);
    const vec4 far = sides / vec4(lens, lens) / (seen.z + range);
    return glm::clamp(vec4(std::min(near.x, far.x), std::min(near.y, far.y),
                           std::max(near.z, far.z), std::max(near.w, far.w)),
                      -1.0F, 1.0F);
}

}  // namespace

Target makeRadianceTarget(ivec2 size, int levels) {
    return {size, {Format::Rgba16F, Format::Depth32F}, 0, levels};
}

LightingPass::LightingPass(Gpu& gpu, bool rains)
    : gpu_(gpu),
      program_(gpu.buildVariants(kCarryingVertex, "shaders/render/lighting.frag.glsl",
                                 {weatherDefine(rains)})),
      lamp_(gpu.build("shaders/render/lamp.vert.glsl", "shaders/render/lamp.frag.glsl",
                      {weatherDefine(rains)})),
      sky_(gpu.build(kCarryingVertex, "shaders/render/sky.frag.glsl")) {}

void LightingPass::drawLamps(const ViewUniforms& view, const WorldUniforms& world) {
    Gpu::use(lamp_, Blend::Add, Depth::OnlySurfaces);
    for (int index = 0; index < world.lightCount; ++index) {
        const LightUniforms& light = world.lights[index];
        lamp_.set("rectangle", rectangleOf(light, view));
        lamp_.set("rows", std::bit_cast<std::array<vec4, 3>>(light));
        gpu_.drawTriangles(6);
    }
    if (gpu_.rehearses()) {
        gpu_.drawTriangles(6);
    }
}

void LightingPass::draw(const Target& surfaces, const Target& radiance, const ViewUniforms& view,
                        const WorldUniforms& world) {
    radiance.bind();
    for (const std::size_t attachment : {kSurfaceColour, kSurfaceWords, kSurfaceDepth}) {
        surfaces.texture(attachment).bind(static_cast<int>(attachment), unfiltered_);
    }
    if (surfaces.samples() > 0) {
        Gpu::use(program_.full);
        gpu_.drawScreen();
        return;
    }
    Gpu::use(program_.lean, Blend::Off, Depth::OnlySurfaces);
    gpu_.drawScreen();
    drawLamps(view, world);
    Gpu::use(sky_, Blend::Off, Depth::Test);
    gpu_.drawScreen();
}

}  // namespace salt::inline engine::render
