#include "runtime/engine/render/pool_pass.hpp"

#include <array>

namespace salt::inline engine::render {

PoolPass::PoolPass(Gpu& gpu, const Level& level, bool rains) : gpu_(gpu), level_(level) {
    if (!level.pools.empty()) {
        program_ = gpu.build("shaders/render/pool.vert.glsl", "shaders/render/pool.frag.glsl",
                             {weatherDefine(rains)});
    }
}

void PoolPass::draw(const Target& radiance, const Camera& eye, const Preset& preset) {
    const Pool* const around = level_.poolAt(eye.uniforms.eye);
    bool started = false;
    for (const Pool& pool : level_.pools) {
        const vec3 reach = vec3(1, 0, 1) * (glm::length(pool.size) / 2);
        const bool shows = around != nullptr
                               ? around == &pool
                               : eye.uniforms.eye.y > pool.centre.y &&
                                     eye.sees({pool.centre - reach, pool.centre + reach});
        if (!shows && !gpu_.rehearses()) {
            continue;
        }
        if (!std::exchange(started, true)) {
            if (dry_.size() != radiance.size()) {
                dry_ = Target(radiance.size(), {Format::Rgba16F});
                radiance.bind();
            }
            dry_.texture().copy(radiance.texture(), ivec2(0), ivec2(0), radiance.size());
            dry_.texture().bind(0, unfiltered_);
            Gpu::use(program_, Blend::Off, Depth::Test);
        }
        program_.set(
            "rows",
            std::array{vec4(pool.centre, pool.yaw), vec4(pool.size, pool.depth, pool.ripples),
                       vec4(pool.colour, pool.clarity),
                       vec4(around != nullptr, preset.lean ? vec2(8, 3) : vec2(28, 5), 0)});
        gpu_.drawTriangles(6);
    }
}

}  // namespace salt::inline engine::render
