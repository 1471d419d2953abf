#pragma once

#include "common/cache/level/level.hpp"
#include "common/cache/level/sky.hpp"
#include "runtime/engine/render/camera.hpp"
#include "runtime/engine/render/uniforms.hpp"

namespace salt::inline engine::render {

/// For all of a level's programs, so that none pays for a sky that it does not have: FAIR, MOONLIT
/// where the moon and stars show, and LAMPLIT where lamps carry the scene.
std::vector<std::string> definesFor(const Level& level, const Sky& sky);

/// The weather and lights of one frame. The shadow pass adds its own part.
WorldUniforms describeWorld(const Level& level, const Sky& sky, const Frame& frame,
                            const Camera& eye);

}  // namespace salt::inline engine::render
