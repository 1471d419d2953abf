#include "baker/kinds/level/reach.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "baker/kinds/level/leaps.hpp"
#include "baker/kinds/level/spots.hpp"
#include "common/cache/level/passages.hpp"
#include "common/math/exact.hpp"

namespace salt::kinds::level {
namespace {

// Metres.
constexpr float kMarkerHeight = 1;
constexpr float kStride = 0.05F;
constexpr float kWidestDivide = 8;
constexpr vec3 kUp(0, 1, 0);

std::string describe(vec3 at) {
    // Adding 0 spares the reader "-0.0".
    const vec3 rounded = glm::round(at * 10.0F) / 10.0F + 0.0F;
    return fmt::format("[{:.1f}, {:.1f}, {:.1f}]", rounded.x, rounded.y, rounded.z);
}

std::string nameOf(const Collider& collider) {
    return collider.owner.empty() ? "a collider" : collider.owner;
}

vec3 flattened(vec3 vector) {
    return {vector.x, 0, vector.z};
}

SpotId spotAt(const Navigation& grid, const Marker& marker) {
    const float radius = std::max(marker.radius, grid.cellSize);
    SpotId best = kNoSpot;
    float least = 1e30F;
    for (SpotId id = 0; id < std::ssize(grid.spots); ++id) {
        const vec3 offset = grid.spots[id].position - marker.position;
        if (std::abs(offset.y) <= kMarkerHeight && glm::length(flattened(offset)) <= radius &&
            glm::length(offset) < least) {
            least = glm::length(offset);
            best = id;
        }
    }
    return best;
}

/// Says why the player cannot get to a marker.
class Inquest {
  public:
    Inquest(const Level& level, const Navigation& reached)
        : reached_(reached), collision_(level.colliders), all_(surveySpots(level, collision_)) {}

    std::string causeFor(const Marker& marker, vec3 closest) const {
        const SpotId spot = spotAt(all_, marker);
        if (spot != kNoSpot) {
            const auto [from, to] = narrowestDivide(all_.spots[spot], closest);
            return whatParts(from, to);
        }
        const vec3 knee = marker.position + kUp * kWalkerStep;
        const auto below = collision_.cast(knee, -kUp, kWalkerStep + kMarkerHeight, Ray::Body);
        if (below && below->distance > 0 && isSlope(below->normal)) {
            return tooSteep(*below);
        }
        if (const Collider* obstacle = obstacleAt(collision_, kUpperBody, knee)) {
            return nameOf(*obstacle) + " leaves no room to stand there";
        }
        return "there is no floor to stand on there";
    }

  private:
    static constexpr Cylinder kUpperBody{kWalkerRadius, kWalkerHeight - kWalkerStep};

    /// Too steep to walk on, and yet no wall.
    static bool isSlope(vec3 normal) { return normal.y > 0.1F && normal.y < 0.694F; }

    static std::string tooSteep(const RayHit& face) {
        return fmt::format(
            "{} slopes at {:.0f} degrees at {}, and 46 is the most that can be walked",
            nameOf(*face.collider), exact::acos(face.normal.y) / radians(1),
            describe(face.position));
    }

    /// Where the marker's own floor comes nearest to one that is reached.
    std::pair<vec3, vec3> narrowestDivide(const Spot& own, vec3 closest) const {
        constexpr float kDetour = 0.01F;  // of equal divides, the one nearest to the marker
        std::pair best(closest, own.position);
        float least = std::min(glm::distance(closest, own.position), kWidestDivide);
        for (const Spot& spot : all_.spots) {
            if (spot.region != own.region || !isAtAnEdge(spot)) {
                continue;
            }
            const float detour = kDetour * glm::distance(spot.position, own.position);
            const SpotId near =
                detour < least ? reached_.nearest(spot.position, least - detour) : kNoSpot;
            if (near != kNoSpot) {
                best = {reached_.spots[near].position, spot.position};
                least = glm::distance(best.first, best.second) + detour;
            }
        }
        return best;
    }

    const Collider* floorAt(vec3 feet) const {
        const auto floor = floorUnder(collision_, kWalker, feet + kUp * kStride, kWalkerStep);
        return floor ? floor->collider : nullptr;
    }

    std::string tooHigh(vec3 from, vec3 to) const {
        const Collider* floor = floorAt(to);
        return fmt::format("the step up onto {} at {} is {:.2f} m high, and a jump clears {} m",
                           floor != nullptr ? nameOf(*floor) : "the floor", describe(to),
                           to.y - from.y, kWalkerJump);
    }

    /// Walks from the one toward the other, and tells of the first thing that stops a body.
    std::string whatParts(vec3 from, vec3 to) const {
        const float length = glm::length(flattened(to - from));
        const vec3 way = flattened(to - from) / std::max(length, kStride);
        const bool isAbove = to.y > from.y + kWalkerJump;
        vec3 feet = from;
        for (int stride = 0; static_cast<float>(stride) * kStride < length; ++stride) {
            const vec3 knee = feet + way * kStride + kUp * kWalkerStep;
            const auto ahead = collision_.cast(feet + kUp * (kWalkerStep / 2), way,
                                               kWalkerRadius + kWalkerStep, Ray::Body);
            if (ahead && isSlope(ahead->normal)) {
                return tooSteep(*ahead);
            }
            if (const Collider* obstacle = obstacleAt(collision_, kUpperBody, knee)) {
                return isAbove && obstacle->box.max.y >= to.y - kStride &&
                               (obstacle == floorAt(to) || obstacle->box.max.y <= to.y + kStride)
                           ? tooHigh(from, to)
                           : blockedBy(*obstacle, knee - kUp * kWalkerStep, way);
            }
            const auto floor = floorUnder(collision_, kWalker, knee, 2 * kWalkerStep);
            if (!floor || !floor->firm) {
                break;
            }
            feet = {knee.x, floor->height, knee.z};
        }
        if (isAbove) {
            return tooHigh(from, to);
        }
        if (from.y - to.y > kLongestPassageFall) {
            return fmt::format("the drop at {} is {:.1f} m deep, and more than {} m is deadly",
                               describe(from), from.y - to.y, kLongestPassageFall);
        }
        const Collider* floor = floorAt(from);
        if (length < kWalkerRadius && floor != nullptr) {
            return fmt::format("it lies under {} at {}", nameOf(*floor), describe(from));
        }
        return fmt::format("the gap from {} to {} is too wide to jump", describe(from),
                           describe(to));
    }

    std::string blockedBy(const Collider& obstacle, vec3 feet, vec3 way) const {
        constexpr Cylinder kStooping{kWalkerRadius, kWalkerHeight / 2};
        const vec3 under = feet + way * kWalkerRadius + kUp * kStride;
        if (fits(collision_, kStooping, under)) {
            return fmt::format("{} leaves {:.2f} m of headroom at {}, and a body needs {} m",
                               nameOf(obstacle),
                               kStride + kStooping.height +
                                   headroom(collision_, kStooping, under, kStooping.height),
                               describe(under - kUp * kStride), kWalkerHeight);
        }
        return fmt::format("{} is in the way at {}", nameOf(obstacle),
                           describe(feet + way * kWalkerRadius));
    }

    const Navigation& reached_;
    Collision collision_;
    Navigation all_;
};

struct Goal {
    const Marker* marker;
    std::int32_t region;
};

/// Drops lead one way, so goals that can each be reached may not all be in one game.
void checkOrder(const Navigation& grid, const std::vector<Goal>& relays,
                const std::vector<Goal>& exits, std::vector<std::string>& warnings) {
    for (const Goal& relay : relays) {
        const auto follows = [&](const Goal& next) {
            return leadsTo(grid, relay.region, next.region);
        };
        if (!exits.empty() && std::ranges::none_of(exits, follows)) {
            warnings.push_back(
                fmt::format("no way leads from relay '{}' back up to an exit", relay.marker->name));
        }
        for (const Goal& other : relays) {
            if (&relay < &other && !follows(other) && !leadsTo(grid, other.region, relay.region)) {
                warnings.push_back(fmt::format("no way leads from relay '{}' to '{}', nor back",
                                               relay.marker->name, other.marker->name));
            }
        }
    }
}

}  // namespace

void checkReach(const Level& level, const Navigation& navigation, const Value& params,
                std::vector<std::string>& warnings) {
    if (navigation.spots.empty()) {
        warnings.push_back("there is no room to stand at the spawn, " +
                           describe(level.spawn.position));
    }
    std::optional<Inquest> inquest;
    std::vector<Goal> relays;
    std::vector<Goal> exits;
    for (const Marker& marker : level.markers) {
        const bool isGoal = marker.kind == "relay" || marker.kind == "exit";
        if (const SpotId spot = spotAt(navigation, marker); spot != kNoSpot) {
            if (isGoal) {
                (marker.kind == "relay" ? relays : exits)
                    .push_back({&marker, navigation.spots[spot].region});
            }
            continue;
        }
        std::string message = fmt::format("{} '{}' at {} cannot be reached from the spawn",
                                          marker.kind, marker.name, describe(marker.position));
        const SpotId closest =
            navigation.nearest(marker.position, glm::length(level.extent.size()));
        if (closest != kNoSpot) {
            const vec3 near = navigation.spots[closest].position;
            if (!inquest) {
                inquest.emplace(level, navigation);
            }
            message += fmt::format(": {}; one gets as near as {}", inquest->causeFor(marker, near),
                                   describe(near));
        }
        if (isGoal) {
            params["marker"][marker.name]["at"].fail(message);
        }
        warnings.push_back(std::move(message));
    }
    checkOrder(navigation, relays, exits, warnings);
}

}  // namespace salt::kinds::level
