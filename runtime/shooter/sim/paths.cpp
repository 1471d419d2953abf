#include "runtime/shooter/sim/paths.hpp"

#include <algorithm>

#include "common/cache/level/doorways.hpp"
#include "runtime/shooter/sim/districts.hpp"
#include "runtime/shooter/sim/steering.hpp"

namespace salt::shooter::sim {
namespace {

// Metres.
constexpr float kOnGrid = 0.6F;
constexpr float kStartReach = 3;
constexpr float kGoalReach = 8;
constexpr float kElbowRoom = 0.9F;
constexpr float kLongestLeg = 12;

constexpr float kWallPenalty = 4;  // for each metre short of kElbowRoom
/// Above 1, the search visits far fewer spots for walks that are a little longer.
constexpr float kGreed = 1.4F;
constexpr std::size_t kShortSearch = 2500;  // spots

}  // namespace

Paths::Paths(Navigation grid) : grid_(std::move(grid)), visits_(grid_.spots.size()) {
    open_.reserve(grid_.spots.size());
    walk_.reserve(grid_.spots.size());
    if (grid_.districtSize > 0) {
        districts_ = std::make_shared<Districts>(grid_);
    }
}

void Paths::addDoors(const Doorways& doorways, const std::vector<Door>& doors) {
    doorways_ = &doorways;
    for (const Door& door : doors) {
        inDoorways_.insert(inDoorways_.end(), door.spots.begin(), door.spots.end());
    }
    shut_.resize(grid_.spots.size());
    findRegions();
    if (districts_) {
        districts_ = std::make_shared<Districts>(grid_, shut_);
    }
}

void Paths::setDoors(const DoorSet& open) const {
    if (std::exchange(openDoors_, open) != open) {
        findRegions();
    }
}

void Paths::findRegions() const {
    regions_ = doorways_->regions(openDoors_);
    for (const SpotId spot : inDoorways_) {
        shut_[spot] = regionOf(spot) < 0;
    }
}

int Paths::regionOf(SpotId spot) const {
    return doorways_ != nullptr ? regions_[doorways_->areaOf(spot)] : grid_.spots[spot].region;
}

const Spot* Paths::spotNear(vec3 feet, float reach) const {
    const SpotId id = footingNear(feet, reach);
    return id == kNoSpot ? nullptr : &grid_.spots[id];
}

bool Paths::isStraight(vec3 from, vec3 to) const {
    const SpotId first = footingNear(from, kOnGrid);
    const SpotId last = footingNear(to, kOnGrid);
    return first != kNoSpot && last != kNoSpot && grid_.isStraight(first, last, 0, shut_);
}

/// Weighted A*. Returns the spot nearest to `goal` of those that it came to.
SpotId Paths::search(SpotId start, vec3 goal, std::size_t mostSpots, bool inCorridor) const {
    visits_[start] = {.search = ++searches_};
    open_.assign(1, {0, start});
    SpotId best = start;
    float least = glm::distance(grid_.spots[start].position, goal);
    while (!open_.empty() && least > 0 && mostSpots > 0) {
        std::pop_heap(open_.begin(), open_.end());
        const SpotId id = open_.back().spot;
        open_.pop_back();
        if (std::exchange(visits_[id].settled, true)) {
            continue;
        }
        --mostSpots;
        const Spot& here = grid_.spots[id];
        if (const float left = glm::distance(here.position, goal); left < least) {
            least = left;
            best = id;
        }
        for (const SpotId link : here.links) {
            if (link == kNoSpot || (visits_[link].search == searches_ && visits_[link].settled) ||
                (inCorridor && !districts_->isInCorridor(link)) ||
                (!shut_.empty() && shut_[link])) {
                continue;
            }
            const Spot& next = grid_.spots[link];
            const float toll = 1 + kWallPenalty * std::max(kElbowRoom - next.clearance, 0.0F);
            const float cost =
                visits_[id].cost + toll * glm::distance(here.position, next.position);
            if (visits_[link].search != searches_ || cost < visits_[link].cost) {
                visits_[link] = {searches_, cost, id};
                open_.push_back({cost + kGreed * glm::distance(next.position, goal), link});
                std::push_heap(open_.begin(), open_.end());
            }
        }
    }
    return best;
}

/// Toward a spot of the same region. Returns it, or one that is well on the way.
SpotId Paths::searchFar(SpotId start, SpotId goal) const {
    const vec3 place = grid_.spots[goal].position;
    if (districts_) {
        if (search(start, place, kShortSearch) == goal) {
            return goal;
        }
        const SpotId end = districts_->plan(start, goal, shut_);
        if (search(start, grid_.spots[end].position, grid_.spots.size(), true) == end) {
            return end;
        }
    }
    return search(start, place, grid_.spots.size());
}

/// Each leg cuts across as much of the walk as it can without passing nearer to a wall.
Route Paths::straighten() const {
    Route route;
    const auto longest = static_cast<std::size_t>(kLongestLeg / grid_.cellSize);
    std::size_t from = 0;
    while (from + 1 < walk_.size() && route.count < std::ssize(route.corners)) {
        std::size_t to = from + 1;
        float room = std::min(kElbowRoom, grid_.spots[walk_[from]].clearance);
        while (to + 1 < walk_.size() && to - from < longest) {
            room = std::min(room, grid_.spots[walk_[to + 1]].clearance);
            if (!grid_.isStraight(walk_[from], walk_[to + 1], room - grid_.cellSize / 2, shut_)) {
                break;
            }
            ++to;
        }
        route.corners[route.count++] = grid_.spots[walk_[to]].position;
        from = to;
    }
    return route;
}

Route Paths::route(vec3 from, vec3 to) const {
    const SpotId start = footingNear(from, kStartReach);
    if (start == kNoSpot) {
        return {.corners = {to}, .count = 1};
    }
    const SpotId goal = footingNear(to, kGoalReach);
    const bool connected = goal != kNoSpot && regionOf(goal) == regionOf(start);
    const SpotId end = connected ? searchFar(start, goal) : search(start, to, kShortSearch);
    walk_.clear();
    for (SpotId id = end; id != kNoSpot; id = visits_[id].previous) {
        walk_.push_back(id);
    }
    std::ranges::reverse(walk_);
    return straighten();
}

vec3 followRoute(Route& route, vec3 feet, float near) {
    while (!route.isDone() && levelDistance(feet, route.corners[route.next]) < near) {
        ++route.next;
    }
    return route.isDone() ? vec3(0) : unitOr(flattened(route.corners[route.next] - feet));
}

}  // namespace salt::shooter::sim
