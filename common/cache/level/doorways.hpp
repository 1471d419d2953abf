#pragma once

#include <cstdint>
#include <vector>

#include "common/cache/level/triggers.hpp"

namespace salt::inline cache {

/// The walkable grid, cut at its doors into a few areas, so that what a door shuts off can be found
/// without looking at the spots again. A doorway is an area too.
class Doorways {
  public:
    struct Way {
        std::size_t to = 0;
        bool isWalked = true;  ///< otherwise it is a Passage, and for the player alone

        auto operator<=>(const Way&) const = default;
    };

    struct Area {
        DoorSet doors;  ///< that must be open for anybody to be in it
        std::vector<Way> ways;
    };

    Doorways(const Navigation& grid, const std::vector<Door>& doors);

    const std::vector<Area>& areas() const { return areas_; }
    std::size_t areaOf(SpotId spot) const { return areaOf_[spot]; }
    /// For each area, whether one gets there from `start` while those doors are open.
    std::vector<bool> reach(std::size_t start, const DoorSet& open) const;
    /// For each area, a number that it shares with all to which one can walk; -1 if it is shut.
    std::vector<int> regions(const DoorSet& open) const;

  private:
    std::vector<std::uint32_t> areaOf_;
    std::vector<Area> areas_;
};

/// Where to stand to set off a trigger that has a region: in each area that it reaches into, the
/// spot nearest to its centre.
std::vector<SpotId> standsOf(const Trigger& trigger, const Navigation& grid,
                             const Doorways& doorways);

}  // namespace salt::inline cache
