#include "runtime/engine/render/shadow_pass.hpp"

#include <algorithm>

#include "common/cache/cache.hpp"
#include "common/cache/light/light_maps.hpp"

namespace salt::inline engine::render {
namespace {

/// More than this, and a surface is shadowed by its own coarser self.
constexpr float kTexelError = 0.5F;
constexpr const char* kVertex = "shaders/render/depth.vert.glsl";
constexpr const char* kFragment = "shaders/render/depth.frag.glsl";

Bounds landAround(const Bounds& extent) {
    constexpr vec3 kReach{300, 60, 300};  // metres
    return {extent.min - kReach, extent.max + kReach};
}

Texture readIfBaked(assets::TextureReader& reader, std::string_view path) {
    return reader.cache().has(path) ? reader.take(path) : Texture();
}

}  // namespace

ShadowPass::ShadowPass(Gpu& gpu, const OptionalPrograms& optional, assets::TextureReader& reader,
                       const Bounds& extent, vec3 toSun, bool reachesFar)
    : gpu_(gpu),
      optional_(optional),
      bakedSun_(readIfBaked(reader, kSunDepthPath)),
      bakedRain_(readIfBaked(reader, kRainDepthPath)),
      extent_(extent),
      sun_(toSun, extent, 1),
      rain_({0, 1, 0}, extent, kRainDepthSide),
      program_(gpu.build(kVertex, kFragment, {"POSED"})) {
    constexpr std::size_t kUsualMostCasters = 256;
    soiled_.reserve(kUsualMostCasters);
    if (reachesFar) {
        farSun_.emplace(toSun, landAround(extent), 1);
    }
}

void ShadowPass::drawDepth(Scene& scene, const Camera& camera, Purpose purpose,
                           const Target& target) {
    const bool moving = purpose == Purpose::MovingShadows;
    const DrawList& list = scene.collect(camera, purpose, kTexelError);
    gpu_.setUniforms(kViewBlock, camera.uniforms);
    target.bind();
    if (!moving && purpose != Purpose::CutoutShadows) {
        target.clearDepth();
    }
    Gpu::use(program_, Blend::Off, Depth::Caster);
    list.draw(gpu_, scene.maps(), moving ? Technique::Posed : Technique::Solid);
    for (const Technique technique :
         {Technique::DeformedCaster, Technique::CutoutCaster, Technique::FoliageCaster}) {
        list.draw(gpu_, scene.maps(), optional_, technique, Blend::Off, Depth::Caster);
    }
}

bool ShadowPass::load(const Texture& baked, const Target& target) {
    if (baked.format != TextureFormat::R16 || ivec2(baked.width, baked.height) != target.size()) {
        return false;
    }
    target.texture().write(baked.levels.front().data(), ivec3(target.size(), 1));
    return true;
}

void ShadowPass::draw(Scene& scene, const Camera& eye, const Preset& preset) {
    if (cover_.size().x == 0) {
        cover_ = Target(ivec2(kRainDepthSide), {Format::Depth16});
        if (!load(std::exchange(bakedRain_, {}), cover_)) {
            drawDepth(scene, rain_, Purpose::RainCover, cover_);
        }
    }
    const ivec2 size(preset.shadowSide);
    if (shadow_.size() != size) {
        sun_ = Camera(-sun_.uniforms.forward, extent_, size.x);
        fixed_ = Target(size, {Format::Depth16});
        shadow_ = Target(size, {Format::Depth16});
        if (load(bakedSun_, fixed_)) {
            bakedSun_ = {};
        } else {
            drawDepth(scene, sun_, Purpose::StaticShadow, fixed_);
        }
        if (scene.hasUnbakedCasters()) {
            drawDepth(scene, sun_, Purpose::CutoutShadows, fixed_);
        }
        if (farSun_) {
            farSun_.emplace(-sun_.uniforms.forward, landAround(extent_), size.x / 2);
            far_ = Target(size / 2, {Format::Depth16});
            drawDepth(scene, *farSun_, Purpose::StaticShadow, far_);
            if (scene.hasUnbakedCasters()) {
                drawDepth(scene, *farSun_, Purpose::CutoutShadows, far_);
            }
        }
        soiled_.assign(1, {ivec2(0), size});
        framesSinceDrawn_ = preset.shadowInterval;
    }
    const bool hasNew = preset.lean && scene.dropUnseenShadows(eye, -sun_.uniforms.forward);
    if (++framesSinceDrawn_ >= preset.shadowInterval || hasNew) {
        framesSinceDrawn_ = 0;
        for (const auto& [corner, sides] : soiled_) {
            shadow_.texture().copy(fixed_.texture(), corner, corner, sides);
        }
        soiled_.clear();
        const mat4 texelFromWorld = scaling(vec3(size, 1)) * sun_.textureFromWorld();
        for (const Scene::Caster& caster : scene.movingCasters()) {
            const Bounds texels = transformBounds(texelFromWorld, caster.bounds);
            const ivec2 low = glm::clamp(vec2(texels.min) - 1.0F, vec2(0), vec2(size));
            const ivec2 high = glm::clamp(vec2(texels.max) + 2.0F, vec2(0), vec2(size));
            if (high.x > low.x && high.y > low.y) {
                soiled_.push_back({low, high - low});
            }
        }
        if (!soiled_.empty()) {
            drawDepth(scene, sun_, Purpose::MovingShadows, shadow_);
        }
    }
    shadow_.texture().bind(kShadowUnit, comparing_);
    shadow_.texture().bind(kShadowDepthUnit, nearest_);
    cover_.texture().bind(kCoverUnit, nearest_);
    if (farSun_) {
        far_.texture().bind(kFarShadowUnit, comparing_);
    }
}

void ShadowPass::rehearse(const DrawList& samples, const assets::MaterialMaps& maps) {
    shadow_.bind();
    const auto draw = [&](const Program* program, std::initializer_list<Technique> techniques) {
        if (program == nullptr) {
            return;
        }
        Gpu::use(*program, Blend::Off, Depth::Caster);
        for (const Technique technique : techniques) {
            samples.draw(gpu_, maps, technique);
        }
    };
    draw(&program_, {Technique::Posed, Technique::Solid, Technique::Terrain, Technique::Ground});
    draw(optional_.find(Technique::DeformedCaster), {Technique::Deformed, Technique::Imported});
    draw(optional_.find(Technique::CutoutCaster), {Technique::ImportedCutout});
    draw(optional_.find(Technique::FoliageCaster), {Technique::Foliage});
}

void ShadowPass::describe(WorldUniforms& world) const {
    world.shadowFromWorld = sun_.textureFromWorld();
    world.shadowSpan = sun_.span();
    world.shadowTexel = std::max(sun_.span().x, sun_.span().y) / sun_.uniforms.size.x;
    const mat4 cover = rain_.textureFromWorld();
    world.coverScale = {cover[0].x, cover[2].y, cover[1].z};
    world.coverOffset = cover[3];
    if (farSun_) {
        const vec3 span = farSun_->span();
        world.farShadowScale = sun_.span() / span;
        world.farShadowOffset = vec3(farSun_->textureFromWorld()[3]) -
                                vec3(world.shadowFromWorld[3]) * world.farShadowScale;
        world.farShadowTexel = std::max(span.x, span.y) / farSun_->uniforms.size.x;
    }
}

}  // namespace salt::inline engine::render
