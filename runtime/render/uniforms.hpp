#pragma once

#include "common/math/transform.hpp"

namespace salt::render {

#include "shaders/render/shared.glsl"

}  // namespace salt::render
