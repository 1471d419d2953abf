#include "baker/kinds/level/cover.hpp"

#include <algorithm>

#include "baker/kinds/level/boxes.hpp"
#include "common/cache/collision/collision.hpp"

namespace salt::kinds::level {
namespace {

// Metres.
constexpr float kLeastGap = 0.55F;  // from the cover, so that a four-legged body fits
constexpr float kMostGap = 0.9F;
constexpr float kKneeHeight = 0.4F;
constexpr float kHipHeight = 0.75F;
constexpr float kEyeHeight = 1.55F;
constexpr float kHalfWidth = 0.25F;
constexpr float kPeek = 1;
constexpr float kView = 3;  // that must be open from where one fires
constexpr float kSpacing = 1.5F;

/// Rays pass fences and ladders by themselves.
std::vector<Collider> withoutGlass(std::vector<Collider> colliders) {
    std::erase_if(colliders,
                  [](const Collider& each) { return each.surface == SurfaceType::Glass; });
    return colliders;
}

class CoverFinder {
  public:
    CoverFinder(const Navigation& grid, const std::vector<Collider>& colliders)
        : grid_(grid), shields_(withoutGlass(colliders)) {}

    std::optional<CoverPoint> coverAt(SpotId id, std::size_t direction) const {
        const vec3 feet = grid_.spots[id].position;
        const vec3 facing(kSpotDirections[direction].x, 0, kSpotDirections[direction].y);
        const vec3 side(facing.z, 0, facing.x);
        for (const vec3 from : {feet, feet + side * kHalfWidth, feet - side * kHalfWidth}) {
            if (!isBlocked(from, kKneeHeight, facing * kMostGap) ||
                !isBlocked(from, kHipHeight, facing * kMostGap)) {
                return std::nullopt;
            }
        }
        if (!isBlocked(feet, kEyeHeight, facing * kView)) {
            return CoverPoint{id, facing, vec3(0)};
        }
        for (const vec3 peek : {side * kPeek, side * -kPeek}) {
            if (grid_.isStraight(id, grid_.nearest(feet + peek, grid_.cellSize)) &&
                !isBlocked(feet + peek, kEyeHeight, facing * kView)) {
                return CoverPoint{id, facing, peek};
            }
        }
        return std::nullopt;
    }

  private:
    bool isBlocked(vec3 feet, float height, vec3 reach) const {
        const vec3 from = feet + vec3(0, height, 0);
        return !shields_.isClear(from, from + reach);
    }

    const Navigation& grid_;
    Collision shields_;
};

}  // namespace

std::vector<CoverPoint> findCover(const Navigation& grid, const std::vector<Collider>& colliders) {
    const CoverFinder finder(grid, colliders);
    std::vector<CoverPoint> cover;
    std::array<BoxIndex, 4> taken;
    for (SpotId id = 0; id < std::ssize(grid.spots); ++id) {
        const Spot& spot = grid.spots[id];
        if (spot.clearance < kLeastGap || spot.clearance > kMostGap) {
            continue;
        }
        const Bounds room = grown({spot.position, spot.position}, vec3(kSpacing / 2));
        for (std::size_t direction = 0; direction < taken.size(); ++direction) {
            if (!taken[direction].isFree(room)) {
                continue;
            }
            if (const std::optional<CoverPoint> point = finder.coverAt(id, direction)) {
                cover.push_back(*point);
                taken[direction].add(room);
            }
        }
    }
    return cover;
}

}  // namespace salt::kinds::level
