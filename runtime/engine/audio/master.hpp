#pragma once

#include "runtime/engine/audio/block.hpp"

namespace salt::inline engine::audio {

/// The last stage: a compressor that both channels share, then a soft clip.
class Master {
  public:
    static constexpr float kThreshold = 0.3F;
    static constexpr float kRatio = 3;
    /// No sample reaches this, so none clips as 16 bits.
    static constexpr float kCeiling = 0.98F;

    void process(StereoBlock& block, float volume);

  private:
    float envelope_ = 0;
    float gain_ = 1;
};

}  // namespace salt::inline engine::audio
