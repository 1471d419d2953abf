#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "common/cache/level/triggers.hpp"
#include "runtime/shooter/sim/enemy.hpp"

namespace salt::inline cache {
class Doorways;
}

namespace salt::shooter::sim {

class Districts;

/// Finds walks on the baked grid. An answer depends on the question alone, but the searches share
/// one workspace so as to allocate nothing: use a Paths from one thread at a time.
class Paths {
  public:
    explicit Paths(Navigation grid);

    const Navigation& grid() const { return grid_; }
    /// The spot within `reach` of `feet`, or null.
    const Spot* spotNear(vec3 feet, float reach) const;
    /// Whether one can walk from here to there in a straight line.
    bool isStraight(vec3 from, vec3 to) const;

    /// As `spotNear`, or kNoSpot. Neither gives one that a shut door takes away.
    SpotId footingNear(vec3 feet, float reach) const { return grid_.nearest(feet, reach, shut_); }
    /// As Spot::region, but a shut door parts two, and in its doorway there is none: -1.
    int regionOf(SpotId spot) const;

    /// Once, in a level with doors. They start shut. `doorways` must outlive it.
    void addDoors(const Doorways& doorways, const std::vector<Door>& doors);
    /// Part of the question, as they follow the state that is being stepped.
    void setDoors(const DoorSet& open) const;

    /// The first corners of a walk that keeps clear of walls. If no walk leads to `to`, it ends as
    /// near as a short search gets; off the grid, it is a straight line.
    Route route(vec3 from, vec3 to) const;

  private:
    struct Visit {
        std::uint32_t search = 0;
        float cost = 0;
        SpotId previous = kNoSpot;
        bool settled = false;
    };
    struct Candidate {
        float estimate = 0;
        SpotId spot = kNoSpot;

        /// No two are equal, so every standard library's heap gives them up in one order.
        bool operator<(const Candidate& other) const {
            return estimate != other.estimate ? estimate > other.estimate : spot > other.spot;
        }
    };

    SpotId search(SpotId start, vec3 goal, std::size_t mostSpots, bool inCorridor = false) const;
    SpotId searchFar(SpotId start, SpotId goal) const;
    Route straighten() const;
    void findRegions() const;

    Navigation grid_;
    std::shared_ptr<Districts> districts_;
    const Doorways* doorways_ = nullptr;
    std::vector<SpotId> inDoorways_;
    mutable DoorSet openDoors_;
    mutable std::vector<int> regions_;  ///< of each of the doorways' areas
    mutable ShutSpots shut_;
    mutable std::vector<Visit> visits_;
    mutable std::vector<Candidate> open_;
    mutable std::vector<SpotId> walk_;
    mutable std::uint32_t searches_ = 0;
};

/// Passes the corners that `feet` are within `near` of, and gives the way to the next one.
vec3 followRoute(Route& route, vec3 feet, float near);

}  // namespace salt::shooter::sim
