#include "baker/kinds/level/door_reach.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "common/cache/collision/body.hpp"
#include "common/cache/collision/shapes.hpp"
#include "common/cache/level/doorways.hpp"
#include "common/core/text.hpp"

namespace salt::kinds::level {
namespace {

constexpr float kSiteReach = 4;  // metres within which the mission finds the floor for a marker

Collision leafOf(const Level& level, const Door& door, float share) {
    std::vector<Collider> colliders;
    for (const std::size_t index : door.colliders) {
        colliders.push_back(transformed(level.colliders[index], door.moved(share)));
    }
    Collision leaf({});
    leaf.setMoving(std::move(colliders));
    return leaf;
}

bool standsOn(const Collision& leaf, vec3 feet) {
    constexpr float kSole = 0.05F;  // metres
    return floorUnder(leaf, {kWalkerRadius, kWalkerHeight}, feet + vec3(0, kSole, 0), 2 * kSole)
        .has_value();
}

/// Up, across and down, as a body climbs, jumps or drops.
bool isBarred(const Collision& leaf, vec3 from, vec3 to) {
    const float top = std::max(from.y, to.y) + kWalkerHeight / 2;
    const vec3 above(from.x, top, from.z);
    const vec3 across(to.x, top, to.z);
    return !leaf.isClear(from + vec3(0, kWalkerStep, 0), above, Ray::Body) ||
           !leaf.isClear(above, across, Ray::Body) ||
           !leaf.isClear(across, to + vec3(0, kWalkerStep, 0), Ray::Body);
}

std::vector<SpotId> spotsOf(const Level& level, const Navigation& grid, const Door& door) {
    const Collision shut = leafOf(level, door, 0);
    const Collision open = leafOf(level, door, 1);
    Bounds both;
    for (const Collision* leaf : {&shut, &open}) {
        for (const Collider& collider : leaf->moving()) {
            both.add(collider.box);
        }
    }
    std::vector<SpotId> spots;
    if (both.empty()) {
        return spots;
    }
    const ivec2 low = glm::max(grid.columnAt(both.min - 1.0F), 0);
    const ivec2 high = glm::min(grid.columnAt(both.max + 1.0F), grid.size - 1);
    for (int z = low.y; z <= high.y && low.x <= high.x; ++z) {
        const int row = z * grid.size.x;
        for (SpotId id = grid.starts[row + low.x]; id < grid.starts[row + high.x + 1]; ++id) {
            const vec3 feet = grid.spots[id].position;
            if (!fits(shut, {kWalkerRadius, kWalkerHeight - kWalkerStep},
                      feet + vec3(0, kWalkerStep, 0)) ||
                (standsOn(open, feet) && !standsOn(shut, feet))) {
                spots.push_back(id);
            }
        }
    }
    for (const Passage& passage : grid.passages) {
        if (isBarred(shut, grid.spots[passage.from].position, grid.spots[passage.to].position)) {
            spots.push_back(passage.to);
        }
    }
    std::ranges::sort(spots);
    spots.erase(std::unique(spots.begin(), spots.end()), spots.end());
    return spots;
}

/// All that a player can bring about, if no door shuts again before they are through.
class Playthrough {
  public:
    Playthrough(const Level& level, const Navigation& grid, const Triggers& triggers, SpotId spawn)
        : level_(level), grid_(grid), triggers_(triggers), doorways_(grid, triggers.doors) {
        for (std::size_t door = 0; door < triggers.doors.size(); ++door) {
            open_[door] = triggers.doors[door].startsOpen;
        }
        for (const Trigger& trigger : triggers.triggers) {
            stands_.push_back(standsOf(trigger, grid, doorways_));
        }
        do {
            reached_ = doorways_.reach(doorways_.areaOf(spawn), open_);
        } while (fireAll());
    }

    bool hasFired(std::size_t trigger) const { return fired_[trigger]; }

    /// One that no walk leads to at all is not the doors' fault.
    bool reaches(const Marker& marker) const {
        const SpotId spot = grid_.nearest(marker.position, kSiteReach);
        return spot == kNoSpot || reached_[doorways_.areaOf(spot)];
    }

    /// The shut door nearest to `goal` of those that the player gets to, and why it is shut.
    std::string obstacle(vec3 goal) const {
        DoorSet met;
        for (std::size_t area = 0; area < reached_.size(); ++area) {
            for (const Doorways::Way& way : doorways_.areas()[area].ways) {
                met |= reached_[area] ? doorways_.areas()[way.to].doors & ~open_ : DoorSet();
            }
        }
        if (met.none()) {
            return "";
        }
        const std::vector<Door>& doors = triggers_.doors;
        const auto door = std::ranges::min_element(doors, {}, [&](const Door& each) {
            return std::pair(!met[&each - doors.data()], glm::distance(each.middle, goal));
        });
        std::vector<std::string> openers;
        for (const Trigger& trigger : triggers_.triggers) {
            if (trigger.canOpen() && std::ranges::count(trigger.doors, door - doors.begin()) > 0) {
                openers.push_back("'" + trigger.name + "'");
            }
        }
        return fmt::format(
            "; door '{}' is in the way, and {}", door->motion.node,
            openers.empty()
                ? "no trigger opens it"
                : fmt::format("what opens it ({}) cannot be set off first", join(openers, ", ")));
    }

  private:
    bool canFire(std::size_t index) const {
        const Trigger& trigger = triggers_.triggers[index];
        if (!std::ranges::all_of(trigger.needs, [&](std::size_t need) { return fired_[need]; })) {
            return false;
        }
        if (trigger.when != Occasion::Marker) {
            return std::ranges::any_of(
                stands_[index], [&](SpotId spot) { return reached_[doorways_.areaOf(spot)]; });
        }
        const Marker& own = *level_.findMarker(trigger.marker);
        return std::ranges::all_of(level_.markers, [&](const Marker& marker) {
            return marker.kind != "relay" || (own.kind == "relay" && &marker != &own) ||
                   reaches(marker);
        });
    }

    /// Returns whether any went off.
    bool fireAll() {
        const TriggerSet before = fired_;
        for (std::size_t index = 0; index < stands_.size(); ++index) {
            if (fired_[index] || !canFire(index)) {
                continue;
            }
            fired_.set(index);
            for (const std::size_t door : triggers_.triggers[index].doors) {
                open_[door] = open_[door] || triggers_.triggers[index].canOpen();
            }
        }
        return fired_ != before;
    }

    const Level& level_;
    const Navigation& grid_;
    const Triggers& triggers_;
    Doorways doorways_;
    std::vector<std::vector<SpotId>> stands_;
    DoorSet open_;
    TriggerSet fired_;
    std::vector<bool> reached_;
};

}  // namespace

Level withDoorsOpen(Level level, const std::vector<Door>& doors) {
    for (const Door& door : doors) {
        for (const std::size_t index : door.colliders) {
            level.colliders[index] = transformed(level.colliders[index], door.moved(1));
        }
    }
    return level;
}

void doorsOnGrid(const Level& level, const Navigation& grid, std::vector<Door>& doors) {
    for (Door& door : doors) {
        door.spots = spotsOf(level, grid, door);
    }
}

void checkDoors(const Level& level, const Navigation& grid, const Triggers& triggers,
                const Value& params, std::vector<std::string>& warnings) {
    const SpotId spawn = grid.nearest(level.spawn.position, kSiteReach);
    if (spawn == kNoSpot) {
        return;
    }
    const Playthrough played(level, grid, triggers, spawn);
    for (const Marker& marker : level.markers) {
        if (played.reaches(marker)) {
            continue;
        }
        const vec3 at = marker.position;
        const std::string cause =
            fmt::format("{} '{}' at [{:.1f}, {:.1f}, {:.1f}] cannot be reached from the spawn{}",
                        marker.kind, marker.name, at.x, at.y, at.z, played.obstacle(at));
        if (marker.kind == "relay" || marker.kind == "exit") {
            params["marker"][marker.name].fail(cause);
        }
        warnings.push_back(cause);
    }
    for (std::size_t index = 0; index < triggers.triggers.size(); ++index) {
        const Trigger& trigger = triggers.triggers[index];
        if (const vec3 at = trigger.region.centre; !played.hasFired(index)) {
            warnings.push_back(fmt::format(
                "trigger '{}' at [{:.1f}, {:.1f}, {:.1f}] never goes off: nobody can stand there{}",
                trigger.name, at.x, at.y, at.z,
                trigger.needs.empty() ? "" : ", or what it needs never does"));
        }
    }
}

}  // namespace salt::kinds::level
