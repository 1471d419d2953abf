#pragma once

#include "common/cache/level/level.hpp"
#include "common/cache/level/sky.hpp"
#include "runtime/engine/audio/stage.hpp"

namespace salt::shooter::view::sound {

using audio::Stage;

constexpr float kSpeedOfSound = 343;  // metres a second

/// What a level sounds like when nothing happens: its weather, its sea and its far-off voices.
class Ambience {
  public:
    Ambience(const Level& level, const Sky& sky);

    /// `time` is the sky's, in seconds; `seconds` have passed since the last call.
    void update(Stage& stage, float time, float seconds);

  private:
    void sustainWeather(Stage& stage) const;
    void sustainSea(Stage& stage) const;
    void playThunder(Stage& stage, float time);
    void playCalls(Stage& stage, float seconds);

    const Level& level_;
    Sky sky_;
    Random random_;
    std::optional<float> lastTime_;
    std::vector<float> secondsToCalls_;
};

}  // namespace salt::shooter::view::sound
