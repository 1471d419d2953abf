#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "common/cache/level/navigation.hpp"
#include "runtime/shooter/sim/enemy.hpp"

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

    Navigation grid_;
    std::shared_ptr<Districts> districts_;
    mutable std::vector<Visit> visits_;
    mutable std::vector<Candidate> open_;
    mutable std::vector<SpotId> walk_;
    mutable std::uint32_t searches_ = 0;
};

/// Passes the corners that `feet` are within `near` of, and gives the way to the next one.
vec3 followRoute(Route& route, vec3 feet, float near);

}  // namespace salt::shooter::sim
