#include "runtime/shooter/sim/door_plans.hpp"

#include <algorithm>
#include <deque>

#include "runtime/shooter/sim/triggers.hpp"

namespace salt::shooter::sim {
namespace {

constexpr float kOnGrid = 3;  // metres

}  // namespace

/// Works back from the goal: to the last shut door on the way, to a trigger that opens it, and to
/// the last shut door on the way to that. Taking the first instead would go back and forth at a
/// door that closes by itself. Each door and trigger is tried once.
class DoorPlanner::Search {
  public:
    Search(const DoorPlanner& planner, const State& state)
        : planner_(planner),
          state_(state),
          wiring_(*planner.world_.wiring),
          grid_(planner.world_.paths.grid()),
          start_(planner.world_.paths.footingNear(state.player.position, kOnGrid)) {
        for (std::size_t door = 0; door < kMostDoors; ++door) {
            open_[door] = state.works.doors[door].open;
        }
    }

    std::optional<Step> toPlace(vec3 place) {
        const SpotId spot = grid_.nearest(place, kOnGrid);
        if (start_ == kNoSpot || spot == kNoSpot) {
            return Step{place};
        }
        const std::array spots = {spot};
        return toAny(spots, [&](SpotId) { return Step{place}; });
    }

  private:
    struct Way {
        std::size_t area = 0;
        SpotId end = kNoSpot;
        int door = -1;     ///< the last that is shut
        int opening = -1;  ///< the first that is not yet wide enough
    };

    /// The one through the fewest shut doors, and none that has been tried.
    Way wayTo(std::span<const SpotId> spots) const {
        const Doorways& doorways = wiring_.doorways();
        const DoorSet wide = openDoors(state_.works);
        std::vector<bool> seen(doorways.areas().size());
        std::deque<Way> pending = {{.area = doorways.areaOf(start_)}};
        while (!pending.empty()) {
            Way here = pending.front();
            pending.pop_front();
            if (seen[here.area]) {
                continue;
            }
            seen[here.area] = true;
            for (const SpotId spot : spots) {
                if (doorways.areaOf(spot) == here.area) {
                    here.end = spot;
                    return here;
                }
            }
            for (const Doorways::Way& way : doorways.areas()[here.area].ways) {
                const DoorSet& doors = doorways.areas()[way.to].doors;
                Way next = here;
                next.area = way.to;
                if ((doors & ~wide).none()) {
                    pending.push_front(next);
                } else if ((doors & ~open_).none()) {
                    next.opening = here.opening >= 0 ? here.opening : firstOf(doors & ~wide);
                    pending.push_front(next);
                } else if ((doors & ~open_ & triedDoors_).none()) {
                    next.door = firstOf(doors & ~open_);
                    pending.push_back(next);
                }
            }
        }
        return {};
    }

    /// Making for what lies beyond it would lead along the wall, and out of its trigger.
    Step waitAt(std::size_t door) const {
        const vec3 feet = state_.player.position;
        const SpotId edge = std::ranges::min(wiring_.doors()[door].spots, {}, [&](SpotId spot) {
            return glm::distance(grid_.spots[spot].position, feet);
        });
        const SpotId before =
            planner_.world_.paths.footingNear(grid_.spots[edge].position, kOnGrid);
        return {before == kNoSpot ? feet : grid_.spots[before].position};
    }

    static int firstOf(const DoorSet& doors) {
        int door = 0;
        while (!doors[door]) {
            ++door;
        }
        return door;
    }

    template <typename Arrive>
    std::optional<Step> toAny(std::span<const SpotId> spots, const Arrive& arrive) {
        for (Way way = wayTo(spots); way.end != kNoSpot; way = wayTo(spots)) {
            if (way.door < 0) {
                return way.opening >= 0 ? waitAt(way.opening) : arrive(way.end);
            }
            if (const std::optional<Step> step = toOpen(way.door)) {
                return step;
            }
        }
        return std::nullopt;
    }

    std::optional<Step> toOpen(std::size_t door) {
        triedDoors_.set(door);
        const std::vector<Trigger>& triggers = wiring_.triggers();
        for (std::size_t index = 0; index < triggers.size(); ++index) {
            if (triggers[index].canOpen() && std::ranges::count(triggers[index].doors, door) > 0) {
                if (const std::optional<Step> step = toFire(index)) {
                    return step;
                }
            }
        }
        return std::nullopt;
    }

    std::optional<Step> toFire(std::size_t index) {
        const Trigger& trigger = wiring_.triggers()[index];
        const Works& works = state_.works;
        const bool isSpent =
            works.fired[index] && (trigger.once || trigger.when == Occasion::Marker);
        if (isSpent || triedTriggers_[index]) {
            return std::nullopt;
        }
        triedTriggers_.set(index);
        for (const std::size_t need : trigger.needs) {
            if (!works.fired[need]) {
                return toFire(need);
            }
        }
        if (trigger.when == Occasion::Marker) {
            const int relay = wiring_.relayOf(index);
            return relay < 0 ? std::nullopt
                             : toPlace(planner_.world_.mission.relays[relay].position);
        }
        return toAny(planner_.stands_[index], [&](SpotId spot) {
            // One that goes off at its edge has to be left, whether to set it off or to come back.
            const bool leaves = trigger.when != Occasion::Use && works.held[index];
            return Step{grid_.spots[leaves ? outside(trigger.region) : spot].position,
                        static_cast<int>(index)};
        });
    }

    /// The first spot well outside it that a walk leads to.
    SpotId outside(const Region& region) const {
        constexpr float kWellOutside = 1;  // metres
        const Doorways& doorways = wiring_.doorways();
        std::vector<bool> seen(grid_.spots.size());
        for (std::deque<SpotId> pending = {start_}; !pending.empty(); pending.pop_front()) {
            const Spot& spot = grid_.spots[pending.front()];
            if (region.gapTo(spot.position, kWalkerHeight) > kWellOutside) {
                return pending.front();
            }
            for (const SpotId next : spot.links) {
                if (next != kNoSpot && !seen[next] &&
                    (doorways.areas()[doorways.areaOf(next)].doors & ~open_).none()) {
                    seen[next] = true;
                    pending.push_back(next);
                }
            }
        }
        return start_;
    }

    const DoorPlanner& planner_;
    const State& state_;
    const Wiring& wiring_;
    const Navigation& grid_;
    SpotId start_;
    DoorSet open_;  ///< or opening
    DoorSet triedDoors_;
    TriggerSet triedTriggers_;
};

DoorPlanner::DoorPlanner(const World& world) : world_(world) {
    if (!world.wiring) {
        return;
    }
    for (const Trigger& trigger : world.wiring->triggers()) {
        stands_.push_back(standsOf(trigger, world.paths.grid(), world.wiring->doorways()));
    }
}

std::optional<DoorPlanner::Step> DoorPlanner::toward(const State& state, vec3 goal) const {
    return world_.wiring ? Search(*this, state).toPlace(goal) : Step{goal};
}

bool leadsToPlayer(const World& world, const State& state, vec3 from) {
    if (!world.wiring) {
        return true;
    }
    const DoorSet open = openDoors(state.works);
    const SpotId start = world.paths.footingNear(from, kOnGrid);
    const SpotId end = world.paths.footingNear(state.player.position, kOnGrid);
    const Doorways& doorways = world.wiring->doorways();
    return start == kNoSpot || end == kNoSpot ||
           doorways.reach(doorways.areaOf(start), open)[doorways.areaOf(end)];
}

}  // namespace salt::shooter::sim
