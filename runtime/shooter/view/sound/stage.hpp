#pragma once

#include <string_view>

#include "common/cache/level/level.hpp"
#include "runtime/engine/audio/mixer.hpp"
#include "runtime/shooter/sim/collision.hpp"

namespace salt::shooter::view::sound {

constexpr float kSpeedOfSound = 343;  // metres a second

/// Plays a cache's sounds by name, in a level: it finds what stands between each and the listener.
/// A name that the cache lacks is passed over.
class Stage {
  public:
    Stage(const Cache& cache, const Level& level, const sim::Collision& collision);

    /// Begins a frame.
    void listenFrom(const audio::Listener& listener);
    void play(std::string_view name, const audio::Cue& cue = {});
    /// Keeps a loop going for this frame. `owner` tells several of one name apart.
    void sustain(std::string_view name, std::uint32_t owner, const audio::Cue& cue = {});
    void endFrame() { mixer_.commit(scene_); }

    /// 0 if the cache lacks it.
    float secondsOf(std::string_view name) const;
    audio::Scene& scene() { return scene_; }
    audio::Mixer& mixer() { return mixer_; }
    /// From 0 outside to 1 well inside.
    float indoorsAt(vec3 point) const;

  private:
    /// Empty if it is too far away to be worth a voice.
    std::optional<audio::Cue> heard(const audio::Sound& sound, audio::Cue cue) const;
    float obstruction(vec3 source) const;

    const Level& level_;
    const sim::Collision& collision_;
    audio::SoundBank bank_;
    audio::Mixer mixer_;
    audio::Scene scene_;
};

}  // namespace salt::shooter::view::sound
