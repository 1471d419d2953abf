#pragma once

#include "common/cache/level/ambience.hpp"
#include "common/cache/level/sky.hpp"
#include "runtime/engine/audio/stage.hpp"

namespace salt::shooter::sim {
struct World;
}

namespace salt::shooter::view::sound {

using audio::Stage;

constexpr float kSpeedOfSound = 343;  // metres a second

/// Plays a level's Ambience and its thunder, and chooses the room that the listener is in.
class Surroundings {
  public:
    /// Keeps references to `stage` and `world`.
    Surroundings(Stage& stage, const sim::World& world, Ambience ambience, const Sky& sky);

    /// `time` is the sky's, in seconds; `seconds` have passed since the last call.
    void update(float time, float seconds);

  private:
    /// What is kept for each of Ambience::sounds.
    struct Source {
        /// Loops of one sound that have no place share the voice of the first, so that it plays on
        /// from one zone into the next.
        std::size_t first = 0;
        std::uint32_t owner = 0;  ///< tells the voices of one sound apart
        float untilPlay = 0;      ///< seconds
        audio::Cue cue;           ///< in this frame
    };

    void enterZones(float seconds);
    /// Before distance is counted. The gain is 0 where it is not heard.
    audio::Cue cueOf(const AmbientSound& sound) const;
    void sustainLoops();
    void playCalls(float seconds);
    void playThunder(float time);

    Stage& stage_;
    const sim::World& world_;
    Ambience ambience_;
    Sky sky_;
    Random random_;
    std::optional<float> lastTime_;
    std::vector<Source> sources_;
    std::vector<std::pair<float, std::size_t>> loudest_;
    std::vector<float> nearness_;  ///< of each zone: 1 inside it
    std::vector<float> shares_;    ///< of what is heard, by power
    float roof_ = 0;               ///< from 0 outside to 1 well inside an indoor volume
    float shelter_ = 0;            ///< the same, or how far a zone's walls close in
};

}  // namespace salt::shooter::view::sound
