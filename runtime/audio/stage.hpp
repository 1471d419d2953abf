#pragma once

#include <string_view>

#include "common/level/level.hpp"
#include "runtime/audio/mixer.hpp"
#include "runtime/game/collision.hpp"

namespace salt::audio {

constexpr float kSpeedOfSound = 343;  // metres a second

/// Plays a cache's sounds by name, in a level: it finds what stands between each and the listener.
/// A name that the cache lacks is passed over.
class Stage {
  public:
    Stage(const Cache& cache, const Level& level, const game::Collision& collision);

    /// Begins a frame.
    void listenFrom(const Listener& listener);
    void play(std::string_view name, const Cue& cue = {});
    /// Keeps a loop going for this frame. `owner` tells several of one name apart.
    void sustain(std::string_view name, std::uint32_t owner, const Cue& cue = {});
    void endFrame() { mixer_.commit(scene_); }

    /// 0 if the cache lacks it.
    float secondsOf(std::string_view name) const;
    Scene& scene() { return scene_; }
    Mixer& mixer() { return mixer_; }
    /// From 0 outside to 1 well inside.
    float indoorsAt(vec3 point) const;

  private:
    /// Empty if it is too far away to be worth a voice.
    std::optional<Cue> heard(const Sound& sound, Cue cue) const;
    float obstruction(vec3 source) const;

    const Level& level_;
    const game::Collision& collision_;
    SoundBank bank_;
    Mixer mixer_;
    Scene scene_;
};

}  // namespace salt::audio
