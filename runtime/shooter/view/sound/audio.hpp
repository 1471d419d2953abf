#pragma once

#include "runtime/shooter/view/sound/game_sounds.hpp"

namespace salt::shooter::view::sound {

constexpr audio::FixtureNames kFixtures{
    .outdoorRoom = "room_yard",
    .indoorRoom = "room_warehouse",
    .stems = {"music_pad", "music_bass", "music_pulse", "music_drums", "music_lead"}};

/// All that a game sounds like, muffled by what stands in the level.
class Audio {
  public:
    /// Keeps references to `stage` and `world`.
    Audio(Stage& stage, const Cache& cache, const sim::World& world);

    /// Once a frame, with the events of the ticks since the last call. `time` is in seconds, and is
    /// the one that the sky is drawn at, so that thunder follows its lightning.
    void update(const sim::State& state, const sim::Events& events, const audio::Listener& listener,
                double time);

  private:
    Stage& stage_;
    Surroundings surroundings_;
    GameSounds gameSounds_;
    std::optional<double> lastTime_;
};

}  // namespace salt::shooter::view::sound
