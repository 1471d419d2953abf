#pragma once

#include "common/math/vectors.hpp"

namespace salt::audio {

struct Listener {
    vec3 position{0};
    float yaw = 0;
};

}  // namespace salt::audio
