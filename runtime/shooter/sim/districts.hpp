#pragma once

#include <cstdint>
#include <vector>

#include "common/cache/level/navigation.hpp"

namespace salt::shooter::sim {

/// The grid, coarsely: a district is the spots of one square that can be walked between without
/// leaving it. A long walk is planned over these first, so that the search among the spots keeps
/// to a corridor, where it would otherwise flood every terrace that lies toward the goal.
class Districts {
  public:
    /// The spots that doors can take away get districts of their own.
    explicit Districts(const Navigation& grid, const ShutSpots& doorways = {});

    /// Marks a corridor from `start` toward `goal`, which must be of its region. Returns the spot
    /// at which it ends: `goal`, or one on the way that is further off than any Route leads.
    SpotId plan(SpotId start, SpotId goal, const ShutSpots& shut = {});
    bool isInCorridor(SpotId spot) const { return districts_[ofSpot_[spot]].corridor == plans_; }

  private:
    struct District {
        SpotId heart = kNoSpot;
        vec3 middle{0};
        std::uint32_t firstNeighbour = 0;
        std::uint32_t endNeighbour = 0;
        // Of the plan that `visited` names.
        std::uint32_t visited = 0;
        std::uint32_t corridor = 0;
        float cost = 0;
        std::int32_t next = -1;
        bool settled = false;
    };

    std::vector<std::int32_t> ofSpot_;
    std::vector<District> districts_;
    std::vector<std::int32_t> neighbours_;
    std::vector<std::pair<float, std::int32_t>> open_;
    std::uint32_t plans_ = 0;
};

}  // namespace salt::shooter::sim
