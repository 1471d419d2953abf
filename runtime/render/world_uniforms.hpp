#pragma once

#include "common/level/level.hpp"
#include "common/level/sky.hpp"
#include "runtime/render/camera.hpp"
#include "runtime/render/uniforms.hpp"

namespace salt::render {

/// The weather and lights of one frame. The shadow pass adds its own part.
WorldUniforms describeWorld(const Level& level, const Sky& sky, const Frame& frame,
                            const Camera& eye);

}  // namespace salt::render
