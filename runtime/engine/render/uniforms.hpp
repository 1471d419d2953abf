#pragma once

#include "common/math/transform.hpp"

namespace salt::inline engine::render {

#include "shaders/render/shared.glsl"

}  // namespace salt::inline engine::render
