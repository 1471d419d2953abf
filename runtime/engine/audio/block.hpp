#pragma once

#include <array>

#include "common/cache/sound/wav.hpp"

namespace salt::inline engine::audio {

/// The mixer works in blocks of this size whatever the device asks for, so its output does not
/// depend on the device.
constexpr int kBlockFrames = 512;
constexpr float kBlockSeconds = static_cast<float>(kBlockFrames) / kSampleRate;

using Block = std::array<float, kBlockFrames>;
using StereoBlock = std::array<Block, 2>;

/// Adds `source`, under a gain that moves evenly through the block so that a change makes no click.
inline void addRamped(Block& __restrict target, const Block& __restrict source, float fromGain,
                      float toGain) {
    const float step = (toGain - fromGain) / kBlockFrames;
    for (int i = 0; i < kBlockFrames; ++i) {
        target[i] += source[i] * (fromGain + step * static_cast<float>(i));
    }
}

}  // namespace salt::inline engine::audio
