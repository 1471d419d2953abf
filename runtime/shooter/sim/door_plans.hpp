#pragma once

#include <optional>
#include <vector>

#include "runtime/shooter/sim/wiring.hpp"

namespace salt::shooter::sim {

/// Tells the bot how to get past shut doors.
class DoorPlanner {
  public:
    /// Where to go next, and the trigger to use there, if any.
    struct Step {
        vec3 place{0};
        int trigger = -1;
    };

    /// `world` must outlive it.
    explicit DoorPlanner(const World& world);

    /// `goal` itself if no door is in the way, or else the way to what opens one. Empty
    /// if nothing that the player can do now leads there.
    std::optional<Step> toward(const State& state, vec3 goal) const;

  private:
    class Search;

    const World& world_;
    std::vector<std::vector<SpotId>> stands_;  ///< of each trigger
};

/// Whether a machine at `from` can walk to the player as the doors now stand.
bool leadsToPlayer(const World& world, const State& state, vec3 from);

}  // namespace salt::shooter::sim
