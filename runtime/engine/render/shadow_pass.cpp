#include "runtime/engine/render/shadow_pass.hpp"

#include <epoxy/gl.h>

#include <algorithm>

#include "common/cache/cache.hpp"
#include "common/cache/light/light_maps.hpp"

namespace salt::inline engine::render {
namespace {

/// More than this, and a surface is shadowed by its own coarser self.
constexpr float kTexelError = 0.5F;
constexpr const char* kVertex = "shaders/render/depth.vert.glsl";
constexpr const char* kFragment = "shaders/render/depth.frag.glsl";

Texture readIfBaked(const Cache& cache, std::string_view path) {
    return cache.has(path) ? assets::readTexture(cache, path) : Texture();
}

}  // namespace

ShadowPass::ShadowPass(Gpu& gpu, const Cache& cache, const Bounds& extent, vec3 toSun)
    : gpu_(gpu),
      bakedSun_(readIfBaked(cache, kSunDepthPath)),
      bakedRain_(readIfBaked(cache, kRainDepthPath)),
      extent_(extent),
      sun_(toSun, extent, 1),
      rain_({0, 1, 0}, extent, kRainDepthSide),
      program_(gpu.build(kVertex, kFragment, {"POSED"})) {
    constexpr std::size_t kUsualMostCasters = 256;
    soiled_.reserve(kUsualMostCasters);
    // Outside a map its border is read, which is as far away as can be: nothing is in the way.
    for (const GLuint sampler : {GLuint{comparing_}, GLuint{nearest_}}) {
        glSamplerParameteri(sampler, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_BORDER);
        glSamplerParameteri(sampler, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_BORDER);
        const GLint filter = sampler == comparing_ ? GL_LINEAR : GL_NEAREST;
        glSamplerParameteri(sampler, GL_TEXTURE_MIN_FILTER, filter);
        glSamplerParameteri(sampler, GL_TEXTURE_MAG_FILTER, filter);
    }
    glSamplerParameteri(comparing_, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    glSamplerParameteri(comparing_, GL_TEXTURE_COMPARE_FUNC, GL_GEQUAL);
}

void ShadowPass::drawDepth(Scene& scene, const Camera& camera, Purpose purpose,
                           const Target& target) {
    const bool moving = purpose == Purpose::MovingShadows;
    const DrawList& list = scene.collect(camera, purpose, kTexelError);
    gpu_.setUniforms(kViewBlock, camera.uniforms);
    target.bind();
    Gpu::use(program_, Blend::Off, Depth::TestAndWrite);
    if (!moving) {
        const float farthest = 0;
        glClearBufferfv(GL_DEPTH, 0, &farthest);
    }
    glEnable(GL_DEPTH_CLAMP);
    list.draw(gpu_, scene.maps(), moving ? Technique::Posed : Technique::Solid);
    glDisable(GL_DEPTH_CLAMP);
}

bool ShadowPass::load(const Texture& baked, const Target& target) {
    if (baked.format != TextureFormat::R16 || ivec2(baked.width, baked.height) != target.size()) {
        return false;
    }
    glTextureSubImage2D(target.texture(), 0, 0, 0, baked.width, baked.height, GL_DEPTH_COMPONENT,
                        GL_UNSIGNED_SHORT, baked.levels.front().data());
    return true;
}

void ShadowPass::restore(const Rectangle& rectangle) const {
    const auto [corner, size] = rectangle;
    glCopyImageSubData(fixed_.texture(), GL_TEXTURE_2D, 0, corner.x, corner.y, 0, shadow_.texture(),
                       GL_TEXTURE_2D, 0, corner.x, corner.y, 0, size.x, size.y, 1);
}

void ShadowPass::draw(Scene& scene, const Preset& preset) {
    if (cover_.size().x == 0) {
        cover_ = Target(ivec2(kRainDepthSide), {GL_DEPTH_COMPONENT16});
        if (!load(std::exchange(bakedRain_, {}), cover_)) {
            drawDepth(scene, rain_, Purpose::RainCover, cover_);
        }
    }
    const ivec2 size(preset.shadowSide);
    if (shadow_.size() != size) {
        sun_ = Camera(-sun_.uniforms.forward, extent_, size.x);
        fixed_ = Target(size, {GL_DEPTH_COMPONENT16});
        shadow_ = Target(size, {GL_DEPTH_COMPONENT16});
        if (!load(bakedSun_, fixed_)) {
            drawDepth(scene, sun_, Purpose::StaticShadow, fixed_);
        }
        soiled_.assign(1, {ivec2(0), size});
        framesSinceDrawn_ = preset.shadowInterval;
    }
    if (++framesSinceDrawn_ >= preset.shadowInterval) {
        framesSinceDrawn_ = 0;
        for (const Rectangle& rectangle : soiled_) {
            restore(rectangle);
        }
        soiled_.clear();
        const mat4 texelFromWorld = scaling(vec3(size, 1)) * sun_.textureFromWorld();
        for (const Bounds& caster : scene.movingCasters()) {
            const Bounds texels = transformBounds(texelFromWorld, caster);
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
    shadow_.bindTexture(kShadowUnit);
    shadow_.bindTexture(kShadowDepthUnit);
    cover_.bindTexture(kCoverUnit);
    glBindSampler(kShadowUnit, comparing_);
    glBindSampler(kShadowDepthUnit, nearest_);
    glBindSampler(kCoverUnit, nearest_);
}

void ShadowPass::describe(WorldUniforms& world) const {
    world.shadowFromWorld = sun_.textureFromWorld();
    world.shadowSpan = sun_.span();
    world.shadowTexel = std::max(sun_.span().x, sun_.span().y) / sun_.uniforms.size.x;
    world.coverFromWorld = rain_.textureFromWorld();
}

}  // namespace salt::inline engine::render
