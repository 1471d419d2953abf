#pragma once

#include <memory>
#include <span>
#include <string_view>

#include "runtime/engine/audio/listener.hpp"
#include "runtime/engine/audio/volumes.hpp"
#include "runtime/shooter/sim/events.hpp"

namespace salt::inline cache {
class Cache;
}  // namespace salt::inline cache

namespace salt::shooter::sim {
struct State;
struct World;
}  // namespace salt::shooter::sim

namespace salt::shooter::view::sound {

/// All that a game sounds like. It knows no device: whoever has one calls `render` from its
/// callback. Every other call belongs to one other thread, or to the same one.
class Audio {
  public:
    /// Keeps a reference to `world`. A sound that the cache lacks is not played; a
    /// damaged one is an Error.
    Audio(const Cache& cache, const sim::World& world);
    ~Audio();

    /// Once a frame, with the events of the ticks since the last call. `time` is in seconds, and is
    /// the one that the sky is drawn at, so that thunder follows its lightning.
    void update(const sim::State& state, const sim::Events& events, const audio::Listener& listener,
                double time);

    /// For what the simulation does not know of: a menu's clicks, and a casing's bounces.
    void play(std::string_view sound);
    void playAt(std::string_view sound, vec3 position, float gain = 1);

    /// These take effect at the next `update`. A pause holds the world's sounds where they are,
    /// while the music and the interface play on.
    void setVolumes(const audio::Volumes& volumes);
    void setPaused(bool paused);

    /// Fills any number of interleaved stereo frames at kSampleRate, within [-1, 1]. It neither
    /// locks nor allocates.
    void render(std::span<float> stereo);

  private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

}  // namespace salt::shooter::view::sound
