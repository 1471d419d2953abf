#include "runtime/engine/render/post_passes.hpp"

#include <algorithm>
#include <bit>

namespace salt::inline engine::render {
namespace {

constexpr const char* kExposedVertex = "shaders/post/exposed.vert.glsl";
constexpr int kExposureUnit = 3;

void fit(Target& target, ivec2 size, Format format) {
    if (target.size() != size) {
        target = Target(size, {format});
    }
}

/// llvmpipe compiles a program again for a texture whose side is a power of two.
ivec2 uneven(ivec2 size) {
    const auto side = [](int texels) {
        return std::max(texels + (std::has_single_bit(static_cast<unsigned>(texels)) ? 1 : 0), 3);
    };
    return {side(size.x), side(size.y)};
}

}  // namespace

MotionBlurPass::MotionBlurPass(Gpu& gpu)
    : gpu_(gpu), program_(gpu.buildFullOnly(kScreenVertex, "shaders/post/motion_blur.frag.glsl")) {}

const Target& MotionBlurPass::draw(const Target& scene, const Camera& eye, float seconds) {
    constexpr float kShutter = 1.0F / 140;  // seconds
    const mat4 earlier = std::exchange(earlier_, eye.uniforms.clipFromWorld);
    if (seconds <= 0 || earlier == earlier_) {
        return scene;
    }
    fit(blurred_, scene.size(), Format::Rgba16F);
    blurred_.bind();
    scene.bindTexture(0);
    Gpu::use(program_.full);
    program_.full.set("earlierClipFromWorld", earlier);
    program_.full.set("shutter", std::min(kShutter / seconds, 1.0F));
    gpu_.drawScreen();
    return blurred_;
}

BloomPass::BloomPass(Gpu& gpu)
    : gpu_(gpu), program_(gpu.buildScreen("shaders/post/bloom.frag.glsl")) {}

void BloomPass::resize(ivec2 sceneSize, int shrink) {
    for (std::size_t level = 0; level < down_.size(); ++level) {
        down_[level] = Target(uneven(sceneSize / (shrink << level)), {Format::Rgba16F});
    }
    for (std::size_t level = 0; level < up_.size(); ++level) {
        up_[level] = Target(down_[level].size(), {Format::Rgba16F});
    }
    for (Target& target : streak_) {
        target = Target(uneven(down_[0].size() / ivec2(8, 1)), {Format::Rgba16F});
    }
}

void BloomPass::run(const Target& around, const Target& middle, const Target& result,
                    const Step& step) {
    result.bind();
    around.bindTexture(0);
    middle.bindTexture(1);
    program_.set("offsets", step.offsets / vec4(around.size(), around.size()));
    program_.set("weights", vec2(1 - step.middleWeight, step.middleWeight));
    program_.set("damping", step.damping);
    program_.set("threshold", step.threshold);
    gpu_.drawScreen();
}

void BloomPass::draw(const Target& scene, float streakThreshold) {
    const vec4 diagonals(1, 1, 1, -1);
    Gpu::use(program_);
    run(scene, scene, down_[0], {diagonals, 0.2F, 0.3F / streakThreshold});
    for (std::size_t level = 1; level < down_.size(); ++level) {
        run(down_[level - 1], down_[level - 1], down_[level], {diagonals, 0.2F});
    }
    // Each level gets an equal share of the sum.
    const Target* smaller = &down_.back();
    for (std::size_t level = up_.size(); level-- > 0;) {
        const float share = 1 / static_cast<float>(down_.size() - level);
        run(*smaller, down_[level], up_[level], {diagonals * 0.6F, share});
        smaller = &up_[level];
    }
    const vec4 sideways(1, 0, 2, 0);
    run(down_[0], down_[0], streak_[0], {sideways * 2.0F, 0.2F, 0, streakThreshold});
    run(streak_[0], streak_[0], streak_[1], {sideways * 1.5F, 0.2F});
    run(streak_[1], streak_[1], streak_[2], {sideways * 5.5F, 0.36F});
}

ExposurePass::ExposurePass(Gpu& gpu)
    : gpu_(gpu), program_(gpu.build(kExposedVertex, "shaders/post/exposure.frag.glsl")) {
    for (Target& state : states_) {
        state = Target(ivec2(1), {Format::Rgba32F});
        state.clear();
    }
}

const Target& ExposurePass::draw(const Target& smallScene, float seconds) {
    std::swap(states_[0], states_[1]);
    states_[0].bind();
    smallScene.bindTexture(0);
    states_[1].bindTexture(kExposureUnit);
    Gpu::use(program_);
    program_.set("seconds", seconds);
    gpu_.drawScreen();
    return states_[0];
}

ColourPass::ColourPass(Gpu& gpu)
    : gpu_(gpu),
      lensProgram_(gpu.build(kExposedVertex, "shaders/post/lens.frag.glsl")),
      colourProgram_(gpu.build(kExposedVertex, "shaders/post/colour.frag.glsl")),
      stretchProgram_(gpu.buildScreen("shaders/post/stretch.frag.glsl")) {}

void ColourPass::draw(const Target& scene, const BloomPass& bloom, const Target& exposure,
                      const Target& picture, const Frame& frame, bool multisampled) {
    constexpr float kAberration = 0.0022F;  // of the picture's width
    fit(lens_, bloom.bloom().size(), Format::Rgba16F);
    exposure.bindTexture(kExposureUnit);

    lens_.bind();
    bloom.bloom().bindTexture(0);
    bloom.streak().bindTexture(1);
    Gpu::use(lensProgram_);
    gpu_.drawScreen();

    const bool scales = scene.size() != picture.size();
    if (scales) {
        fit(unstretched_, scene.size(), Format::Rgba8);
    }
    (scales ? unstretched_ : picture).bind();
    scene.texture().bind(0, unfiltered_);
    lens_.bindTexture(1);
    Gpu::use(colourProgram_);
    // Samples do some of the smoothing. So does a filtered stretch, which softens the rest.
    const vec4 finishing(
        multisampled || scales ? 0.7F : 1, multisampled ? 0 : 0.75F, scales ? 0.9F : 0.42F,
        kAberration * static_cast<float>(scene.size().x) * (0.5F + 4 * frame.hurt));
    colourProgram_.set("givenFinishing", finishing);
    colourProgram_.set("hurtAndBrightness", vec2(frame.hurt, 1 - frame.fade));
    gpu_.drawScreen();
    if (scales) {
        picture.bind();
        unstretched_.bindTexture(0);
        Gpu::use(stretchProgram_);
        gpu_.drawScreen();
    }
}

}  // namespace salt::inline engine::render
