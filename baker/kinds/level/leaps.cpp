#include "baker/kinds/level/leaps.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "baker/base/parallel.hpp"
#include "baker/kinds/level/spots.hpp"
#include "common/cache/level/gait.hpp"
#include "common/cache/level/passages.hpp"

namespace salt::kinds::level {
namespace {

// The player's movement, in metres and seconds.
constexpr float kTick = 1.0F / 60;
constexpr float kHoldReach = 0.52F;    // a little short of the player's
constexpr int kLongestCrossing = 240;  // ticks

// Metres.
constexpr float kSpacing = 6;
constexpr float kLadderReach = 1.25F;
constexpr float kKnee = 0.5F;
/// A face that is too steep to stand on falls at least as far as it leads away.
constexpr float kLongestDrop = kLongestLeap + kLongestPassageFall;
constexpr std::size_t kTriesInASquare = 8;
constexpr vec3 kUp(0, 1, 0);

vec3 flattened(vec3 vector) {
    return {vector.x, 0, vector.z};
}

struct Build {
    Cylinder body;
    float step;
    float airborneStep;
    float jump;
};

constexpr Build kPlayer{kPlayersBody, 0.45F, 0.25F, 0.95F};
/// What this one manages too does not hang on a centimetre.
constexpr Build kClumsy{kWalker, kWalkerStep, 0.1F, kWalkerJump};

/// A body on trial.
struct Dummy {
    const Collision& collision;
    const Build& build;
    vec3 feet;
    vec3 velocity{0};
    bool grounded = true;

    void travel(vec3 wanted) {
        const vec3 change = wanted - flattened(velocity);
        const float most = (grounded ? kGroundAcceleration : kAirAcceleration) * kTick;
        velocity += change * (most / std::max(glm::length(change), most));
        slide(collision, build.body, grounded ? build.step : build.airborneStep, kTick, feet,
              velocity);
        if (grounded) {
            const std::optional<Floor> floor = floorUnder(collision, build.body, feet, build.step);
            grounded = floor && floor->firm;
            feet.y = grounded ? floor->height : feet.y;
        }
        if (!grounded) {
            grounded =
                drop(collision, build.body, kWalkerGravity, kTick, feet, velocity).has_value();
        }
    }

    bool reaches(vec3 to, bool jumps) {
        constexpr float kStill = 0.002F;
        float peak = feet.y;
        for (int tick = 0; tick < kLongestCrossing; ++tick) {
            if (jumps && tick == kRunUpTicks) {
                velocity.y = std::sqrt(2 * kWalkerGravity * build.jump);
                grounded = false;
            }
            const vec3 before = feet;
            travel(velocityToward(feet, to));
            peak = std::max(peak, feet.y);
            if (grounded && hasLanded(feet, to)) {
                return peak - feet.y <= kLongestPassageFall;
            }
            if (tick > kRunUpTicks && grounded && glm::distance(before, feet) < kStill) {
                break;
            }
            if (velocity.y < 0 && feet.y < to.y - 2 * build.step) {
                break;
            }
        }
        return false;
    }

    /// Walks up to a ladder and climbs until it ends. Returns whether nothing stopped it.
    bool climbs(vec3 hold) {
        for (int tick = 0; ladderBeside(collision, feet, 0.01F, kHoldReach) == vec3(0); ++tick) {
            if (tick == kLongestCrossing / 4 || !grounded) {
                return false;
            }
            travel(velocityToward(feet, hold));
        }
        for (vec3 toward(0); (toward = ladderBeside(collision, feet, 0, kHoldReach)) != vec3(0);) {
            const float before = feet.y;
            velocity = (toward / 2.0F + kUp) * kClimbSpeed;
            slide(collision, build.body, build.airborneStep, kTick, feet, velocity);
            drop(collision, build.body, 0, kTick, feet, velocity);
            if (feet.y < before + kClimbSpeed * kTick / 2) {
                return false;
            }
        }
        grounded = false;
        return true;
    }
};

/// A quick test that most hopeless leaps fail: a line over the knee leads there, and down.
bool looksOpen(const Collision& collision, vec3 from, vec3 to) {
    const auto isClearAt = [&](float height) {
        const vec3 rise(from.x, height + kKnee, from.z);
        const vec3 fall(to.x, height + kKnee, to.z);
        return collision.isClear(fall, to + kUp * kKnee, Ray::Body) &&
               collision.isClear(rise, fall, Ray::Body);
    };
    return isClearAt(std::max(from.y, to.y)) || isClearAt(from.y + kWalkerJump);
}

/// Calls `visit(id)` for each spot of a column, which may lie outside the grid.
template <typename Visit>
void forEachSpot(const Navigation& grid, ivec2 column, const Visit& visit) {
    if (column.x >= 0 && column.y >= 0 && column.x < grid.size.x && column.y < grid.size.y) {
        const int index = column.x + column.y * grid.size.x;
        for (SpotId id = grid.starts[index]; id < grid.starts[index + 1]; ++id) {
            visit(id);
        }
    }
}

/// The first two spots of each other region that lie that way and within a leap.
std::vector<SpotId> landingsFrom(const Navigation& grid, const Spot& from, ivec2 direction) {
    std::vector<SpotId> landings;
    const ivec2 start = grid.columnAt(from.position);
    for (int count = 1; static_cast<float>(count) * grid.cellSize <= kLongestDrop; ++count) {
        const float distance = static_cast<float>(count) * grid.cellSize;
        forEachSpot(grid, start + direction * count, [&](SpotId id) {
            const Spot& to = grid.spots[id];
            const float fall = from.position.y - to.position.y;
            if (fall < -kWalkerJump || fall > kLongestPassageFall ||
                distance > kLongestLeap + std::max(fall, 0.0F)) {
                return;
            }
            const auto isAlike = [&](SpotId other) {
                return grid.spots[other].region == to.region;
            };
            if (to.region != from.region && std::ranges::count_if(landings, isAlike) < 2) {
                landings.push_back(id);
            }
        });
    }
    return landings;
}

std::optional<Passage> tryLeap(const Navigation& grid, const Collision& collision, SpotId first,
                               SpotId second) {
    const vec3 from = grid.spots[first].position;
    const vec3 to = grid.spots[second].position;
    const auto works = [&](bool jumps) {
        // The bot lines up to within this.
        constexpr vec3 kOff(kLinedUp / 2, 0, kLinedUp / 2);
        return Dummy{collision, kClumsy, from}.reaches(to, jumps) &&
               Dummy{collision, kPlayer, from + kOff}.reaches(to, jumps) &&
               Dummy{collision, kPlayer, from - kOff}.reaches(to, jumps);
    };
    if (to.y <= from.y + kWalkerStep && works(false)) {
        return Passage{first, second, Passage::Kind::Drop};
    }
    if (works(true)) {
        return Passage{first, second, Passage::Kind::Jump};
    }
    return std::nullopt;
}

/// The leaps from one square, of which the first that works into each region is kept.
std::vector<Passage> leapsFromSquare(const Navigation& grid, const Collision& collision,
                                     std::span<const SpotId> edges) {
    struct Candidate {
        float length;
        SpotId from;
        SpotId to;

        auto operator<=>(const Candidate&) const = default;
    };
    std::map<std::int32_t, std::vector<Candidate>> byRegion;
    for (const SpotId edge : edges) {
        const Spot& from = grid.spots[edge];
        for (std::size_t direction = 0; direction < 4; ++direction) {
            if (from.links[direction] != kNoSpot) {
                continue;
            }
            for (const SpotId id : landingsFrom(grid, from, kSpotDirections[direction])) {
                const Spot& to = grid.spots[id];
                byRegion[to.region].push_back(
                    {glm::distance(from.position, to.position), edge, id});
            }
        }
    }
    std::vector<Passage> passages;
    for (auto& [region, candidates] : byRegion) {
        std::ranges::sort(candidates);
        std::size_t tries = 0;
        for (const auto& [length, from, to] : candidates) {
            if (!looksOpen(collision, grid.spots[from].position, grid.spots[to].position)) {
                continue;
            }
            if (const std::optional<Passage> passage = tryLeap(grid, collision, from, to)) {
                passages.push_back(*passage);
                break;
            }
            if (++tries == kTriesInASquare) {
                break;
            }
        }
    }
    return passages;
}

/// The spots round `area`, seen from above, between two heights; the nearest to it first.
std::vector<SpotId> spotsAround(const Navigation& grid, const Bounds& area, float low, float high) {
    std::vector<SpotId> found;
    const ivec2 first = glm::max(grid.columnAt(area.min - kLadderReach), 0);
    const ivec2 last = glm::min(grid.columnAt(area.max + kLadderReach), grid.size - 1);
    for (int z = first.y; z <= last.y; ++z) {
        for (int x = first.x; x <= last.x; ++x) {
            forEachSpot(grid, {x, z}, [&](SpotId id) {
                if (grid.spots[id].position.y >= low && grid.spots[id].position.y <= high) {
                    found.push_back(id);
                }
            });
        }
    }
    std::ranges::sort(found, {}, [&](SpotId id) {
        return std::pair(glm::length(flattened(grid.spots[id].position - area.centre())), id);
    });
    return found;
}

std::vector<Passage> passagesOf(const Navigation& grid, const Collision& collision,
                                const Bounds& ladder) {
    constexpr float kArm = 1;  // metres: how high its foot may hang
    std::vector<Passage> passages;
    std::map<std::int32_t, std::size_t> triesFrom;
    std::set<std::int32_t> joined;
    for (const SpotId foot :
         spotsAround(grid, ladder, ladder.min.y - kArm, ladder.max.y - kWalkerStep)) {
        const Spot& from = grid.spots[foot];
        const vec3 toward = ladderBeside(collision, from.position, 0.01F, kHoldReach);
        if (toward == vec3(0) || joined.contains(from.region) ||
            ++triesFrom[from.region] > kTriesInASquare) {
            continue;
        }
        const vec3 hold = from.position + toward * kHoldReach;
        Dummy climber{collision, kClumsy, from.position};
        if (!climber.climbs(hold)) {
            continue;
        }
        const vec3 head = climber.feet;
        std::map<std::int32_t, std::size_t> triesTo;
        for (const SpotId landing :
             spotsAround(grid, {head, head}, head.y - kWalkerHeight, head.y + kWalkerStep)) {
            const Spot& to = grid.spots[landing];
            // It is left by its far side, and not for its own top.
            if (to.region == from.region || to.position.y <= from.position.y ||
                glm::dot(to.position - head, toward) < kHoldReach ||
                ++triesTo[to.region] > kTriesInASquare ||
                !Dummy(climber).reaches(to.position, false)) {
                continue;
            }
            passages.push_back({foot, landing, Passage::Kind::Ladder, hold});
            passages.push_back({landing, foot, Passage::Kind::Ladder, hold});
            triesTo[to.region] = kTriesInASquare;
            joined.insert(from.region);
        }
    }
    return passages;
}

std::vector<Passage> joinedUp(const std::vector<std::vector<Passage>>& lists) {
    std::vector<Passage> all;
    for (const std::vector<Passage>& list : lists) {
        all.insert(all.end(), list.begin(), list.end());
    }
    return all;
}

}  // namespace

std::vector<Passage> findLeaps(const Navigation& grid, const Collision& collision,
                               std::span<const SpotId> edges) {
    std::map<std::array<int, 3>, std::vector<SpotId>> bySquare;
    for (const SpotId edge : edges) {
        const ivec3 square(glm::floor(grid.spots[edge].position / vec3(kSpacing, 2, kSpacing)));
        bySquare[{square.x, square.y, square.z}].push_back(edge);
    }
    std::vector<std::span<const SpotId>> squares;
    squares.reserve(bySquare.size());
    for (const auto& [square, spots] : bySquare) {
        squares.emplace_back(spots);
    }
    std::vector<std::vector<Passage>> found(squares.size());
    parallelFor(squares.size(), [&](std::size_t index) {
        found[index] = leapsFromSquare(grid, collision, squares[index]);
    });
    return joinedUp(found);
}

std::vector<Passage> findLadders(const Navigation& grid, const Collision& collision) {
    std::vector<Bounds> ladders;
    for (const Collider& collider : collision.fixed()) {
        if (collider.surface == SurfaceType::Ladder) {
            ladders.push_back(collider.box);
        }
    }
    std::vector<std::vector<Passage>> found(ladders.size());
    parallelFor(ladders.size(), [&](std::size_t index) {
        found[index] = passagesOf(grid, collision, ladders[index]);
    });
    return joinedUp(found);
}

}  // namespace salt::kinds::level
