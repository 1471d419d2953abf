#include "runtime/engine/render/weather_passes.hpp"

#include <epoxy/gl.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "common/cache/level/waves.hpp"
#include "runtime/engine/render/uniforms.hpp"

namespace salt::inline engine::render {

AirPass::AirPass(Gpu& gpu)
    : gpu_(gpu),
      program_(gpu.buildVariants(kScreenVertex, "shaders/post/air.frag.glsl")),
      blurProgram_(gpu.buildScreen("shaders/post/air_blur.frag.glsl")),
      openAir_(plainTexel({1, 1, kSkyDistance, 0})) {}

void AirPass::resize(ivec2 size) {
    noisy_ = Target(size, {GL_RGBA16F});
    air_ = Target(size, {GL_RGBA16F});
}

void AirPass::draw(const Preset& preset) {
    noisy_.bind();
    Gpu::use(preset.ambientOcclusion ? program_.full : program_.lean);
    glUniform1i(0, preset.fogSteps);
    gpu_.drawScreen();

    air_.bind();
    noisy_.bindTexture(0);
    Gpu::use(blurProgram_);
    gpu_.drawScreen();
    air_.bindTexture(kAirUnit);
}

void AirPass::bindOpenAir() const {
    openAir_.bindTexture(kAirUnit);
}

SeaPass::SeaPass(Gpu& gpu, const Level& level) : gpu_(gpu), level_(level) {
    if (!level.sea) {
        return;
    }
    program_ = gpu.build("shaders/render/sea.vert.glsl", "shaders/render/sea.frag.glsl");
    std::array<vec4, kShoreCount> shores{};
    shores.fill({kSkyDistance, kSkyDistance, 0, 0});
    for (std::size_t index = 0; index < std::min(shores.size(), level.sea->shores.size());
         ++index) {
        const Bounds& shore = level.sea->shores[index];
        shores[index] = {shore.centre().x, shore.centre().z, shore.size().x / 2,
                         shore.size().z / 2};
    }
    const vec3 size = level.extent.size();
    glProgramUniform1f(program_, 12, 0.6F * std::max(size.x, size.z));
    glProgramUniform4fv(program_, 13, shores.size(), &shores[0].x);
}

void SeaPass::draw(double time, const Preset& preset) {
    if (!level_.sea) {
        return;
    }
    static_assert(sizeof(Waves) == kWaveCount * sizeof(vec4) && kMovingWaves == kMovingWaveCount);
    const Waves waves = wavesAt(time);
    const int cells = preset.lean ? 24 : 96;
    const vec3 centre = level_.extent.centre();
    Gpu::use(program_, Blend::Off, Depth::TestAndWrite);
    glUniform4fv(0, kWaveCount, &waves[0].number.x);
    glUniform4f(11, centre.x, level_.sea->level, centre.z, static_cast<float>(cells));
    gpu_.drawTriangles(cells * 6, cells);
}

RainPass::RainPass(Gpu& gpu)
    : gpu_(gpu),
      program_(gpu.build("shaders/render/rain.vert.glsl", "shaders/render/rain.frag.glsl")) {}

void RainPass::draw(float amount) {
    constexpr float kStreaks = 9000;
    constexpr float kSplashes = 1500;
    const auto instancesOf = [&](float drops) {
        return static_cast<int>(std::ceil(drops * amount / kDropsPerInstance));
    };
    if (amount > 0) {
        Gpu::use(program_, Blend::Premultiplied, Depth::Test);
        glUniform1i(0, instancesOf(kStreaks) * kDropsPerInstance);
        gpu_.drawTriangles(3 * kDropsPerInstance, instancesOf(kStreaks) + instancesOf(kSplashes));
    }
}

}  // namespace salt::inline engine::render
