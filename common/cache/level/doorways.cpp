#include "common/cache/level/doorways.hpp"

#include <algorithm>
#include <map>
#include <set>

namespace salt::inline cache {

Doorways::Doorways(const Navigation& grid, const std::vector<Door>& doors) {
    constexpr std::uint32_t kNone = ~0U;
    // Few spots are in a doorway, so each has only the number of its set of doors.
    std::vector<DoorSet> sets(1);
    std::vector<std::uint32_t> setOf(grid.spots.size());
    for (std::size_t door = 0; door < doors.size(); ++door) {
        std::map<std::uint32_t, std::uint32_t> grown;
        for (const SpotId spot : doors[door].spots) {
            const auto [known, isNew] = grown.try_emplace(setOf[spot], sets.size());
            if (isNew) {
                sets.push_back(DoorSet(sets[setOf[spot]]).set(door));
            }
            setOf[spot] = known->second;
        }
    }

    areaOf_.assign(grid.spots.size(), kNone);
    std::set<std::pair<std::size_t, Way>> ways;
    std::vector<SpotId> pending;
    for (SpotId first = 0; first < std::ssize(grid.spots); ++first) {
        if (areaOf_[first] != kNone) {
            continue;
        }
        const auto area = static_cast<std::uint32_t>(areas_.size());
        areas_.push_back({.doors = sets[setOf[first]]});
        areaOf_[first] = area;
        for (pending = {first}; !pending.empty();) {
            const Spot& spot = grid.spots[pending.back()];
            pending.pop_back();
            for (const SpotId next : spot.links) {
                if (next == kNoSpot || areaOf_[next] == area) {
                    continue;
                }
                if (areaOf_[next] != kNone) {
                    ways.insert({{area, {areaOf_[next]}}, {areaOf_[next], {area}}});
                } else if (setOf[next] == setOf[first]) {
                    areaOf_[next] = area;
                    pending.push_back(next);
                }
            }
        }
    }
    for (const Passage& passage : grid.passages) {
        ways.insert({areaOf_[passage.from], {areaOf_[passage.to], false}});
    }
    for (const auto& [from, way] : ways) {
        areas_[from].ways.push_back(way);
    }
}

std::vector<bool> Doorways::reach(std::size_t start, const DoorSet& open) const {
    std::vector<bool> reached(areas_.size());
    reached[start] = true;
    for (std::vector<std::size_t> pending = {start}; !pending.empty();) {
        const Area& area = areas_[pending.back()];
        pending.pop_back();
        for (const Way& way : area.ways) {
            if (!reached[way.to] && (areas_[way.to].doors & ~open).none()) {
                reached[way.to] = true;
                pending.push_back(way.to);
            }
        }
    }
    return reached;
}

std::vector<int> Doorways::regions(const DoorSet& open) const {
    std::vector<int> numbers(areas_.size(), -1);
    std::vector<std::size_t> pending;
    for (std::size_t first = 0; first < areas_.size(); ++first) {
        for (pending = {first}; !pending.empty();) {
            const std::size_t area = pending.back();
            pending.pop_back();
            if (numbers[area] >= 0 || (areas_[area].doors & ~open).any()) {
                continue;
            }
            numbers[area] = static_cast<int>(first);
            for (const Way& way : areas_[area].ways) {
                if (way.isWalked) {
                    pending.push_back(way.to);
                }
            }
        }
    }
    return numbers;
}

std::vector<SpotId> standsOf(const Trigger& trigger, const Navigation& grid,
                             const Doorways& doorways) {
    const Region& region = trigger.region;
    const vec3 reach(glm::length(vec2(region.size.x, region.size.z)) / 2);
    const ivec2 low = glm::max(grid.columnAt(region.centre - reach), 0);
    const ivec2 high = glm::min(grid.columnAt(region.centre + reach), grid.size - 1);
    std::map<std::size_t, std::pair<float, SpotId>> nearest;
    for (int z = low.y; z <= high.y && low.x <= high.x; ++z) {
        const int row = z * grid.size.x;
        for (SpotId id = grid.starts[row + low.x]; id < grid.starts[row + high.x + 1]; ++id) {
            const vec3 feet = grid.spots[id].position;
            if (region.gapTo(feet, kWalkerHeight) == 0) {
                const std::pair stand(glm::distance(feet, region.centre), id);
                auto& best = nearest.try_emplace(doorways.areaOf(id), stand).first->second;
                best = std::min(best, stand);
            }
        }
    }
    std::vector<SpotId> stands;
    for (const auto& [area, stand] : nearest) {
        stands.push_back(stand.second);
    }
    return stands;
}

}  // namespace salt::inline cache
