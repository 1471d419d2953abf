#pragma once

#include <optional>

#include "runtime/engine/audio/listener.hpp"
#include "runtime/engine/audio/playhead.hpp"
#include "runtime/engine/audio/sound_bank.hpp"

namespace salt::inline engine::audio {

/// How a sound is to be played.
struct Cue {
    /// Without one it is at the listener: neither panned nor softened.
    std::optional<vec3> position;
    float gain = 1;
    float pitch = 1;   ///< a factor
    float muffle = 0;  ///< 1 wholly behind an obstacle
    float delay = 0;   ///< seconds
    /// Metres at which it is gone, and of which an eighth is at full level; 0 for the sound's own.
    float range = 0;
    bool isMuffled = true;  ///< by what stands between its position and the listener

    /// Metres within which it is at full level.
    float fullLevelOf(const Sound& sound) const { return range > 0 ? range / 8 : sound.distance; }
};

/// How the mixer treats a class of sounds.
struct Treatment {
    int priority = 0;
    float reverb = 0;       ///< the share sent to the room
    float pitchSpread = 0;  ///< either way, of a sound that does not loop
    bool inWorld = true;    ///< and so stops while the game is paused
    bool isMusic = false;   ///< and so follows the music's volume
};

Treatment treatmentOf(SoundClass soundClass);

/// What voices add to.
struct Buses {
    StereoBlock dry{};
    Block reverb{};
};

/// One playing sound, placed round the listener.
class Voice {
  public:
    /// `loopKey` is 0 for a sound that plays once.
    Voice(const Sound& sound, Playhead playhead, const Cue& cue, std::uint32_t loopKey);

    void steer(const Cue& cue);
    /// Fades out over a few blocks, unless it is steered again.
    void release() { released_ = true; }

    /// Adds one block. Its gains move from the last block's, so a `volume` of 0 is a quick fade.
    void mix(const Listener& listener, float volume, Buses& buses);

    /// Higher for the voice to keep: its priority, and within that how loud it is to the listener.
    float worth(const Listener& listener) const;
    const Treatment& treatment() const { return treatment_; }
    std::uint32_t loopKey() const { return loopKey_; }
    const Cue& cue() const { return cue_; }
    bool isAudible() const { return gains_ != vec3(0); }
    bool hasEnded() const;

  private:
    struct Placement {
        vec3 gains{0};  ///< left, right and reverb
        float cutoff = 0;
    };

    Placement place(const Listener& listener) const;
    void dull(StereoBlock& block, float cutoff);

    const Sound* sound_;
    Treatment treatment_;
    Playhead playhead_;
    Cue cue_;
    std::uint32_t loopKey_;
    bool started_ = false;
    bool released_ = false;
    float fade_;
    float muffle_;
    vec3 gains_{0};
    std::array<vec2, 2> poles_{vec2(0), vec2(0)};  ///< of each channel's low-pass filter
};

}  // namespace salt::inline engine::audio
