#include "baker/kinds/level/walkable.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "baker/base/parallel.hpp"
#include "baker/kinds/level/boxes.hpp"
#include "baker/kinds/level/cover.hpp"

namespace salt::kinds::level {
namespace {

// Metres.
constexpr float kFineCell = 0.25F;  // so that no step along a staircase rises by more than a step
constexpr float kCoarseCell = 0.5F;
constexpr float kJump = 0.9F;
constexpr float kLeap = 1.25F;
constexpr float kLadderReach = 0.8F;
constexpr float kSkin = 0.005F;
/// A body rests on the highest tread that it overlaps, so this far above the one under its middle.
constexpr float kTreadBelow = 0.6F;
constexpr float kSpawnReach = 2;
constexpr float kMarkerHeight = 1;

constexpr float kMostFineColumns = 1'000'000;
constexpr int kTile = 8;  // columns that share one look-up of boxes
constexpr std::size_t kMostFloors = 255;

float levelDistance(const Bounds& box, vec3 point) {
    const vec3 offset = point - glm::clamp(point, box.min, box.max);
    return glm::length(vec2(offset.x, offset.z));
}

/// The spots of the column at `middle`, given every box within kMostClearance of it.
void addColumn(vec3 middle, const std::vector<Bounds>& near, const Bounds& extent,
               std::vector<Spot>& spots) {
    std::vector<const Bounds*> touched;
    for (const Bounds& box : near) {
        if (levelDistance(box, middle) < kWalkerRadius) {
            touched.push_back(&box);
        }
    }
    std::ranges::stable_sort(touched, {}, [](const Bounds* box) { return box->max.y; });
    // The lowest underside among each box and those with higher tops.
    std::vector<float> ceilings(touched.size() + 1, std::numeric_limits<float>::infinity());
    for (std::size_t index = touched.size(); index-- > 0;) {
        ceilings[index] = std::min(ceilings[index + 1], touched[index]->min.y);
    }
    float lowest = extent.min.y;
    std::size_t floors = 0;
    std::size_t above = 0;          // the first box whose top is over the floor
    const Bounds* tread = nullptr;  // the highest before it that lies under the middle
    for (const Bounds* floor : touched) {
        const float height = floor->max.y;
        for (; above < touched.size() && touched[above]->max.y <= height + kSkin; ++above) {
            tread = levelDistance(*touched[above], middle) < kFineCell / 2 ? touched[above] : tread;
        }
        if (height < lowest || height > extent.max.y || floors == kMostFloors ||
            ceilings[above] < height + kWalkerHeight || tread == nullptr ||
            tread->max.y < height - kTreadBelow) {
            continue;
        }
        float clearance = kMostClearance;
        for (const Bounds& box : near) {
            if (box.max.y > height + kWalkerStep && box.min.y < height + kWalkerHeight) {
                clearance = std::min(clearance, levelDistance(box, middle));
            }
        }
        spots.push_back({{middle.x, height, middle.z}, std::floor(clearance * 100) / 100, -1});
        lowest = height + kWalkerHeight;
        ++floors;
    }
}

Navigation findSpots(const Bounds& extent, const BoxIndex& boxes) {
    Navigation grid;
    const vec2 span = vec2(extent.size().x, extent.size().z) - 2 * kWalkerRadius;
    const bool fine = span.x * span.y <= kMostFineColumns * kFineCell * kFineCell;
    grid.cellSize = fine ? kFineCell : kCoarseCell;
    const vec2 low = vec2(extent.min.x, extent.min.z) + kWalkerRadius;
    grid.origin = glm::ceil(low / grid.cellSize) * grid.cellSize;
    grid.size = glm::max(ivec2(glm::floor((low + span - grid.origin) / grid.cellSize)) + 1, 0);

    std::vector<Navigation> rows(grid.size.y);
    parallelFor(rows.size(), [&](std::size_t z) {
        std::vector<Bounds> near;
        for (int x = 0; x < grid.size.x; ++x) {
            const vec2 at = grid.origin + vec2(x, z) * grid.cellSize;
            if (x % kTile == 0) {
                const Bounds strip{{at.x, extent.min.y, at.y},
                                   {at.x + kTile * grid.cellSize, extent.max.y, at.y}};
                near.clear();
                for (const std::size_t box :
                     boxes.overlapping(grown(strip, vec3(kMostClearance)))) {
                    near.push_back(boxes[box]);
                }
            }
            addColumn({at.x, 0, at.y}, near, extent, rows[z].spots);
            rows[z].starts.push_back(static_cast<SpotId>(rows[z].spots.size()));
        }
    });
    for (const Navigation& row : rows) {
        const auto first = static_cast<SpotId>(grid.spots.size());
        for (int x = 1; x <= grid.size.x; ++x) {
            grid.starts.push_back(first + row.starts[x]);
        }
        grid.spots.insert(grid.spots.end(), row.spots.begin(), row.spots.end());
    }
    return grid;
}

/// A diagonal needs both ways round it, so that no walk cuts a corner.
void link(Navigation& grid) {
    for (SpotId id = 0; id < std::ssize(grid.spots); ++id) {
        for (std::size_t direction = 0; direction < 4; ++direction) {
            grid.spots[id].links[direction] = grid.beside(id, direction);
        }
    }
    const auto after = [&](SpotId from, std::size_t first, std::size_t second) {
        const SpotId between = grid.spots[from].links[first];
        return between == kNoSpot ? kNoSpot : grid.spots[between].links[second];
    };
    for (SpotId id = 0; id < std::ssize(grid.spots); ++id) {
        for (std::size_t direction = 4; direction < kSpotDirections.size(); ++direction) {
            const std::size_t alongX = kSpotDirections[direction].x > 0 ? 0 : 1;
            const std::size_t alongZ = kSpotDirections[direction].y > 0 ? 2 : 3;
            const SpotId next = grid.beside(id, direction);
            if (after(id, alongX, alongZ) == next && after(id, alongZ, alongX) == next) {
                grid.spots[id].links[direction] = next;
            }
        }
    }
}

/// Numbers the regions in the order in which the player can come to them.
class Explorer {
  public:
    Explorer(Navigation& grid, const Level& level, const BoxIndex& boxes)
        : grid_(grid), level_(level), boxes_(boxes) {}

    void explore(SpotId start) {
        enter(start);
        for (std::size_t next = 0; next < edges_.size(); ++next) {
            const SpotId edge = edges_[next];
            for (std::size_t direction = 0; direction < 4; ++direction) {
                if (grid_.spots[edge].links[direction] == kNoSpot) {
                    leapFrom(grid_.spots[edge].position, kSpotDirections[direction]);
                }
            }
            climbFrom(grid_.spots[edge].position);
        }
    }

  private:
    void enter(SpotId start) {
        std::vector<SpotId> open = {start};
        grid_.spots[start].region = regions_;
        while (!open.empty()) {
            const SpotId here = open.back();
            open.pop_back();
            if (std::ranges::count(grid_.spots[here].links, kNoSpot) > 0) {
                edges_.push_back(here);
            }
            for (const SpotId next : grid_.spots[here].links) {
                if (next != kNoSpot && grid_.spots[next].region < 0) {
                    grid_.spots[next].region = regions_;
                    open.push_back(next);
                }
            }
        }
        ++regions_;
    }

    /// Enters the region of each new spot, in the columns that `area` covers, that `accepts`.
    template <typename Accepts>
    void enterAny(const Bounds& area, const Accepts& accepts) {
        const ivec2 low = glm::max(grid_.columnAt(area.min), 0);
        const ivec2 high = glm::min(grid_.columnAt(area.max), grid_.size - 1);
        for (int z = low.y; z <= high.y && low.x <= high.x; ++z) {
            const int row = z * grid_.size.x;
            for (SpotId id = grid_.starts[row + low.x]; id < grid_.starts[row + high.x + 1]; ++id) {
                if (grid_.spots[id].region < 0 && accepts(grid_.spots[id].position)) {
                    enter(id);
                }
            }
        }
    }

    /// Whether a body can move between two points that differ along one axis.
    bool isFree(vec3 from, vec3 to) const {
        const Bounds path{glm::min(from, to), glm::max(from, to)};
        const Bounds swept{path.min + vec3(-kWalkerRadius, kSkin, -kWalkerRadius),
                           path.max + vec3(kWalkerRadius, kWalkerHeight, kWalkerRadius)};
        return !boxes_.anyIn(swept, [&](std::size_t index) {
            const vec3 closest = glm::clamp(boxes_[index].centre(), path.min, path.max);
            return levelDistance(boxes_[index], closest) < kWalkerRadius;
        });
    }

    void leapFrom(vec3 from, ivec2 direction) {
        const vec3 furthest = from + vec3(direction.x, 0, direction.y) * kLeap;
        enterAny({glm::min(from, furthest), glm::max(from, furthest)}, [&](vec3 to) {
            const auto clearsAt = [&](float height) {
                const vec3 rise(from.x, height, from.z);
                const vec3 fall(to.x, height, to.z);
                return isFree(from, rise) && isFree(rise, fall) && isFree(fall, to);
            };
            return to.y <= from.y + kJump &&
                   (clearsAt(std::max(from.y, to.y)) || clearsAt(from.y + kJump));
        });
    }

    void climbFrom(vec3 feet) {
        for (const std::size_t index :
             boxes_.overlapping(grown({feet, feet}, vec3(kLadderReach)))) {
            const Bounds& ladder = boxes_[index];
            if (level_.colliders[index].surface != SurfaceType::Ladder) {
                continue;
            }
            // Only its head is a way off: a ladder does not lead through the wall that it is on.
            enterAny(grown(ladder, vec3(kLadderReach)), [&](vec3 to) {
                const vec3 head(ladder.centre().x, ladder.max.y, ladder.centre().z);
                return to.y > feet.y + kJump && to.y <= head.y + kWalkerStep &&
                       isFree(head + vec3(0, kWalkerStep, 0), {to.x, head.y + kWalkerStep, to.z}) &&
                       isFree({to.x, head.y + kWalkerStep, to.z}, to);
            });
        }
    }

    Navigation& grid_;
    const Level& level_;
    const BoxIndex& boxes_;
    std::vector<SpotId> edges_;
    std::int32_t regions_ = 0;
};

void dropUnexplored(Navigation& grid) {
    std::vector<SpotId> keptBefore = {0};
    for (const Spot& spot : grid.spots) {
        keptBefore.push_back(keptBefore.back() + (spot.region < 0 ? 0 : 1));
    }
    std::erase_if(grid.spots, [](const Spot& spot) { return spot.region < 0; });
    for (SpotId& start : grid.starts) {
        start = keptBefore[start];
    }
    for (Spot& spot : grid.spots) {
        for (SpotId& next : spot.links) {
            next = next == kNoSpot ? kNoSpot : keptBefore[next];
        }
    }
}

/// The player falls from the spawn onto whatever is under it.
vec3 landing(const Level& level, const BoxIndex& boxes) {
    vec3 feet = level.spawn.position;
    float floor = level.extent.min.y;
    const Bounds shaft{{feet.x, floor, feet.z}, feet + vec3(0, kWalkerStep, 0)};
    for (const std::size_t index : boxes.overlapping(grown(shaft, vec3(kSkin)))) {
        floor = std::max(floor, std::min(boxes[index].max.y, shaft.max.y));
    }
    feet.y = floor;
    return feet;
}

std::string describe(vec3 at) {
    return fmt::format("[{:.1f}, {:.1f}, {:.1f}]", at.x, at.y, at.z);
}

}  // namespace

Navigation findWalkable(const Level& level) {
    BoxIndex boxes;
    for (const Collider& collider : level.colliders) {
        boxes.add(collider.box);
    }
    Navigation grid = findSpots(level.extent, boxes);
    link(grid);
    if (const SpotId start = grid.nearest(landing(level, boxes), kSpawnReach); start != kNoSpot) {
        Explorer(grid, level, boxes).explore(start);
    }
    dropUnexplored(grid);
    grid.cover = findCover(grid, level.colliders);
    return grid;
}

void checkReach(const Level& level, const Navigation& navigation, const Value& params,
                std::vector<std::string>& warnings) {
    if (navigation.spots.empty()) {
        warnings.push_back("there is no room to stand at the spawn, " +
                           describe(level.spawn.position));
    }
    for (const Marker& marker : level.markers) {
        const bool reached = std::ranges::any_of(navigation.spots, [&](const Spot& spot) {
            const vec3 offset = spot.position - marker.position;
            return std::abs(offset.y) <= kMarkerHeight &&
                   glm::length(vec2(offset.x, offset.z)) <=
                       std::max(marker.radius, navigation.cellSize);
        });
        if (reached) {
            continue;
        }
        std::string message = fmt::format("{} '{}' at {} cannot be reached from the spawn",
                                          marker.kind, marker.name, describe(marker.position));
        const SpotId closest =
            navigation.nearest(marker.position, glm::length(level.extent.size()));
        if (closest != kNoSpot) {
            message += "; one gets as near as " + describe(navigation.spots[closest].position);
        }
        if (marker.kind == "relay" || marker.kind == "exit") {
            params["marker"][marker.name]["at"].fail(message);
        }
        warnings.push_back(std::move(message));
    }
}

}  // namespace salt::kinds::level
