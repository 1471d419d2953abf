#pragma once

#include "runtime/engine/audio/stage.hpp"
#include "runtime/stealth/sim/stealth.hpp"

namespace salt::stealth::view {

/// All that a scene sounds like. It is heard from above, facing north, so east is to the right.
class Sounds {
  public:
    /// Both must outlive it.
    Sounds(audio::Stage& stage, const sim::Stealth& rules);

    /// Plays what happens once.
    void tick(const sim::State& before, const sim::State& state);
    /// Keeps the loops going, for a listener over the pixel `centre`.
    void frame(const sim::State& state, ivec2 centre);

  private:
    struct Stretch {
        vec2 from{0};
        vec2 to{0};
        float halfWidth = 0;
    };

    bool isPaved(vec2 at) const;
    /// Whether a walker's foot comes down here, a stride from where the last did.
    bool steps(std::size_t walker, vec2 at, float stride);

    audio::Stage& stage_;
    const sim::Stealth& rules_;
    std::vector<Stretch> paths_;
    std::array<vec2, sprites::kMostGuards + 1> footfalls_{};  ///< the player's is the last
    Random random_;
    int ticksToOwl_;
    int ticksUnseen_;
};

}  // namespace salt::stealth::view
