#pragma once

#include "common/math/vectors.hpp"

namespace salt::inline engine::audio {

struct Listener {
    vec3 position{0};
    float yaw = 0;
};

}  // namespace salt::inline engine::audio
