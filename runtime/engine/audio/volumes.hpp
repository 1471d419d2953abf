#pragma once

namespace salt::inline engine::audio {

/// The player's settings, as factors in [0, 1].
struct Volumes {
    float master = 1;
    float effects = 1;
    float music = 1;
};

}  // namespace salt::inline engine::audio
