#pragma once

#include <cstdint>

#include "runtime/engine/audio/block.hpp"

namespace salt::inline engine::audio {

/// Reads a clip at the mixer's rate, through cubic interpolation.
class Playhead {
  public:
    /// Starts where it would be after `elapsed` of the mixer's frames; a negative count is a wait.
    explicit Playhead(const Clip& clip, std::int64_t elapsed = 0);

    /// The same, but ending with the clip even if that is a loop.
    Playhead once() const;
    /// The same, but never ending: a clip that is no loop fades from its end into its start.
    Playhead endless() const;

    /// Fills as many channels as the clip has, and moves on. Outside the clip there is silence.
    void read(StereoBlock& block, float pitch = 1);

    int channels() const { return clip_->channels; }
    bool hasEnded() const;
    /// From 1 at the start to 0 at the end; always 1 in a loop.
    float shareLeft() const;

  private:
    static constexpr int kFractionBits = 32;

    const Clip* clip_ = nullptr;
    bool loops_ = false;
    std::int64_t seam_ = 0;      ///< the frames of that fade
    std::int64_t position_ = 0;  ///< in the clip's frames, fixed point
};

}  // namespace salt::inline engine::audio
