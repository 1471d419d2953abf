#include "runtime/engine/render/surface_pass.hpp"

#include "runtime/engine/render/terrain_pass.hpp"

namespace salt::inline engine::render {
namespace {

constexpr const char* kMeshVertex = "shaders/render/mesh.vert.glsl";
constexpr const char* kSolid = "shaders/render/solid.frag.glsl";

}  // namespace

Target makeSurfaceBuffer(ivec2 size, int samples) {
    return {size, {Format::Rgba8, Format::Rg32Ui, Format::Depth32F}, samples};
}

SurfacePass::SurfacePass(Gpu& gpu, const OptionalPrograms& optional, const TerrainPass& terrain,
                         bool rains, bool onlyLean)
    : gpu_(gpu),
      optional_(optional),
      terrain_(terrain),
      solid_(gpu.buildFullOnly(kMeshVertex, kSolid, {"SOLID"})),
      leanSolid_(onlyLean ? gpu.build(kMeshVertex, kSolid, {"SOLID", "LEAN"}) : Program()),
      posed_(
          gpu.buildVariants(kMeshVertex, "shaders/render/posed.frag.glsl", {"POSED", "ANIMATED"})),
      ground_(gpu.buildVariants(kMeshVertex, "shaders/render/ground.frag.glsl",
                                {"GROUND", weatherDefine(rains)})),
      cutout_(gpu.buildFullOnly(kMeshVertex, "shaders/render/cutout.frag.glsl", {"POSED"})),
      decal_(gpu.build(kMeshVertex, "shaders/render/decal.frag.glsl", {"POSED", "DECAL"})),
      glass_(gpu.buildVariants(kMeshVertex, "shaders/render/glass.frag.glsl", {"POSED", "GLASS"})) {
}

void SurfacePass::drawSolids(const DrawList& list, const assets::MaterialMaps& maps,
                             const Target& surfaces) {
    surfaces.bind();
    list.startDepth(surfaces, kSurfaceDepth);
    const auto draw = [&](const Program& program, Technique technique) {
        Gpu::use(program, Blend::Off, Depth::TestAndWrite);
        list.draw(gpu_, maps, technique);
    };
    draw(lean_ ? posed_.lean : posed_.full, Technique::Posed);
    for (const Technique technique : {Technique::Deformed, Technique::Imported,
                                      Technique::DeformedCutout, Technique::ImportedCutout}) {
        list.draw(gpu_, maps, optional_, technique, Blend::Off, Depth::TestAndWrite);
    }
    draw(lean_ && leanSolid_ ? leanSolid_ : solid_.full, Technique::Solid);
    terrain_.draw(list, maps);
    draw(lean_ ? ground_.lean : ground_.full, Technique::Ground);
    for (const Technique technique : {Technique::Swaying, Technique::Foliage}) {
        list.draw(gpu_, maps, optional_, technique, Blend::Off, Depth::TestAndWrite);
    }
    if (!lean_) {
        draw(cutout_.full, Technique::Cutout);
        return;
    }
    Gpu::use(posed_.lean, Blend::Off, Depth::TestAndWrite);
    posed_.lean.set("cutsOut", 1);
    list.draw(gpu_, maps, Technique::Cutout);
    posed_.lean.set("cutsOut", 0);
}

void SurfacePass::drawDecals(const DrawList& list, const assets::MaterialMaps& maps) {
    Gpu::use(decal_, Blend::Paint, Depth::Test);
    list.draw(gpu_, maps, Technique::Decal);
}

void SurfacePass::drawEmission(const DrawList& list, const assets::MaterialMaps& maps) {
    list.draw(gpu_, maps, optional_, Technique::Emission, Blend::Add, Depth::Test);
}

void SurfacePass::drawGlass(const DrawList& list, const assets::MaterialMaps& maps) {
    Gpu::use(lean_ ? glass_.lean : glass_.full, Blend::Premultiplied, Depth::Test);
    list.draw(gpu_, maps, Technique::Glass);
    for (const Technique technique : {Technique::DeformedGlass, Technique::ImportedBlend}) {
        list.draw(gpu_, maps, optional_, technique, Blend::Premultiplied, Depth::Test);
    }
}

}  // namespace salt::inline engine::render
