#include "runtime/shooter/sim/districts.hpp"

#include <algorithm>
#include <functional>
#include <span>
#include <utility>

namespace salt::shooter::sim {
namespace {

// Metres.
constexpr float kLongestCorridor = 110;
/// So far, it takes in the districts on either side, to leave the walk its natural line.
constexpr float kWideFor = 24;

}  // namespace

Districts::Districts(const Navigation& grid, const ShutSpots& doorways)
    : ofSpot_(grid.spots.size(), -1) {
    const auto squareOf = [&](SpotId id) {
        return ivec3(grid.columnAt(grid.spots[id].position) / grid.districtSize,
                     !doorways.empty() && doorways[id] ? 1 : 0);
    };
    std::vector<SpotId> members;
    std::vector<SpotId> outside;
    for (SpotId first = 0; first < std::ssize(grid.spots); ++first) {
        if (ofSpot_[first] >= 0) {
            continue;
        }
        const auto number = static_cast<std::int32_t>(districts_.size());
        District& district = districts_.emplace_back();
        district.firstNeighbour = static_cast<std::uint32_t>(outside.size());
        const ivec3 square = squareOf(first);
        ofSpot_[first] = number;
        members = {first};
        for (std::size_t next = 0; next < members.size(); ++next) {
            const Spot& spot = grid.spots[members[next]];
            district.middle += spot.position;
            for (const SpotId link : std::span(spot.links).first(4)) {
                if (link == kNoSpot || ofSpot_[link] == number) {
                    continue;
                }
                if (ofSpot_[link] < 0 && squareOf(link) == square) {
                    ofSpot_[link] = number;
                    members.push_back(link);
                } else {
                    outside.push_back(link);
                }
            }
        }
        district.endNeighbour = static_cast<std::uint32_t>(outside.size());
        district.middle /= static_cast<float>(members.size());
        district.heart = members[members.size() / 2];
    }
    for (District& district : districts_) {
        const auto first = std::ssize(neighbours_);
        for (std::uint32_t i = district.firstNeighbour; i < district.endNeighbour; ++i) {
            const std::int32_t other = ofSpot_[outside[i]];
            if (std::find(neighbours_.begin() + first, neighbours_.end(), other) ==
                neighbours_.end()) {
                neighbours_.push_back(other);
            }
        }
        district.firstNeighbour = static_cast<std::uint32_t>(first);
        district.endNeighbour = static_cast<std::uint32_t>(neighbours_.size());
    }
    open_.reserve(neighbours_.size() + 1);
}

// A* from the goal, so that each district knows the next one on the way.
SpotId Districts::plan(SpotId start, SpotId goal, const ShutSpots& shut) {
    const auto neighboursOf = [&](const District& district) {
        return std::span(neighbours_)
            .subspan(district.firstNeighbour, district.endNeighbour - district.firstNeighbour);
    };
    const District& origin = districts_[ofSpot_[start]];
    const auto offer = [&](std::int32_t number, float cost, std::int32_t next) {
        District& district = districts_[number];
        if (!shut.empty() && shut[district.heart]) {
            return;
        }
        if (std::exchange(district.visited, plans_) != plans_ ||
            (!district.settled && cost < district.cost)) {
            district.cost = cost;
            district.next = next;
            district.settled = false;
            open_.emplace_back(cost + glm::distance(district.middle, origin.middle), number);
            std::ranges::push_heap(open_, std::greater());
        }
    };
    ++plans_;
    open_.clear();
    offer(ofSpot_[goal], 0, -1);
    while (!open_.empty() && open_.front().second != ofSpot_[start]) {
        std::ranges::pop_heap(open_, std::greater());
        const std::int32_t number = open_.back().second;
        open_.pop_back();
        District& here = districts_[number];
        if (!std::exchange(here.settled, true)) {
            for (const std::int32_t other : neighboursOf(here)) {
                offer(other, here.cost + glm::distance(here.middle, districts_[other].middle),
                      number);
            }
        }
    }
    for (std::int32_t number = ofSpot_[start]; number >= 0 && origin.visited == plans_;) {
        District& here = districts_[number];
        here.corridor = plans_;
        const float walked = origin.cost - here.cost;
        if (walked > kLongestCorridor) {
            return here.heart;
        }
        if (walked < kWideFor) {
            for (const std::int32_t other : neighboursOf(here)) {
                districts_[other].corridor = plans_;
            }
        }
        number = here.next;
    }
    return goal;
}

}  // namespace salt::shooter::sim
