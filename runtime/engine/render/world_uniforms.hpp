#pragma once

#include "common/cache/level/level.hpp"
#include "common/cache/level/sky.hpp"
#include "runtime/engine/render/camera.hpp"
#include "runtime/engine/render/uniforms.hpp"

namespace salt::inline engine::render {

/// The weather and lights of one frame. The shadow pass adds its own part.
WorldUniforms describeWorld(const Level& level, const Sky& sky, const Frame& frame,
                            const Camera& eye);

}  // namespace salt::inline engine::render
