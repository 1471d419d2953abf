#include "baker/kinds/level/spots.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "baker/base/parallel.hpp"
#include "common/cache/collision/pieces.hpp"

namespace salt::kinds::level {
namespace {

// Metres.
constexpr float kFineCell = 0.25F;  // so that no step along a staircase rises by more than a step
constexpr float kCoarseCell = 0.5F;
constexpr float kSkin = 0.005F;
/// A body rests on the highest tread that it overlaps, so this far above the one under its middle.
constexpr float kTreadBelow = 0.6F;
/// Under the sea's level. Any deeper, and the player is fished out.
constexpr float kWading = 0.45F;
/// A steep face that falls this far below a floor is kept clear of, as a wall is.
constexpr float kPrecipice = 1;

/// That of a spot with a steep face underfoot, and of no other: so walks keep off them, and their
/// links are put to the test.
constexpr float kRoughClearance = kWalkerRadius - 0.05F;

constexpr float kMostFineColumns = 1'000'000;
constexpr int kTile = 8;  // columns each way that share one look-up of pieces
constexpr std::size_t kMostFloors = 255;

float levelDistance(const Bounds& box, vec3 point) {
    const vec3 offset = point - glm::clamp(point, box.min, box.max);
    return glm::length(vec2(offset.x, offset.z));
}

struct Nearby {
    Piece piece;
    Bounds bounds;
    bool steep = false;
};

/// The heights between which a piece lies, within a walker's circle.
struct Span {
    const Nearby* of = nullptr;
    float top = 0;
    float underside = 0;
};

/// Finds the spots of one tile after another.
class Surveyor {
  public:
    Surveyor(const Level& level, const Collision& collision)
        : collision_(collision),
          lowest_(level.sea ? std::max(level.extent.min.y, level.sea->level - kWading)
                            : level.extent.min.y),
          highest_(level.extent.max.y) {}

    void moveTo(vec2 low, vec2 high) {
        const Bounds tile{{low.x, lowest_, low.y}, {high.x, highest_, high.y}};
        const vec3 reach(kWalkerRadius, kMostClearance, kWalkerRadius);
        const Bounds underfoot{tile.min - reach, tile.max + reach};
        floors_.clear();
        walls_.clear();
        solids_.clear();
        forEachPiece(collision_, {tile.min - kMostClearance, tile.max + kMostClearance},
                     [&](const Piece& piece) {
                         const Nearby near{piece, piece.bounds(), piece.isSteep()};
                         if (touches(near.bounds, underfoot)) {
                             floors_.push_back(near);
                         }
                         if (near.steep || piece.isBox()) {
                             walls_.push_back(near);
                         }
                     });
        collision_.forEachIn(underfoot, [&](const Collider& collider) {
            if (collider.shape && collider.shape->kind != ShapeKind::Triangles) {
                solids_.push_back(collider.shape.get());
            }
        });
    }

    void addColumn(vec3 middle, std::vector<Spot>& spots) {
        findSpans(middle);
        float lowest = lowest_;
        std::size_t floors = 0;
        std::size_t above = 0;  // the first span whose top is over the floor
        for (const Span& floor : spans_) {
            const vec3 feet(middle.x, floor.top, middle.z);
            while (above < spans_.size() && spans_[above].top <= feet.y + kSkin) {
                ++above;
            }
            if (feet.y < lowest || feet.y > highest_ || floors == kMostFloors ||
                ceilings_[above] < feet.y + kWalkerHeight ||
                !bears(std::span(spans_).first(above), feet)) {
                continue;
            }
            const bool rough =
                std::ranges::any_of(std::span(spans_).first(above), [&](const Span& span) {
                    return span.of->steep && span.top > feet.y - kWalkerStep;
                });
            const float clearance = rough ? kRoughClearance : clearanceAt(feet);
            spots.push_back({feet, std::floor(clearance * 100) / 100, -1});
            lowest = feet.y + kWalkerHeight;
            ++floors;
        }
    }

  private:
    void findSpans(vec3 middle) {
        spans_.clear();
        for (const Nearby& near : floors_) {
            if (levelDistance(near.bounds, middle) >= kWalkerRadius) {
                continue;
            }
            if (const auto top = topWithin(near.piece, middle, kWalkerRadius)) {
                spans_.push_back({&near, top->height, top->height});
            }
        }
        std::ranges::sort(spans_, {},
                          [](const Span& span) { return std::pair(span.top, span.of); });
        // An underside matters only if it may be what leaves a floor too little headroom.
        for (Span& span : spans_) {
            const float low = span.of->bounds.min.y - kWalkerHeight - kSkin;
            if (std::ranges::lower_bound(spans_, low, {}, &Span::top)->top + kWalkerHeight <=
                span.top) {
                span.underside =
                    undersideWithin(span.of->piece, middle, kWalkerRadius).value_or(span.top);
            }
        }
        ceilings_.assign(spans_.size() + 1, std::numeric_limits<float>::infinity());
        for (std::size_t index = spans_.size(); index-- > 0;) {
            ceilings_[index] = std::min(ceilings_[index + 1], spans_[index].underside);
        }
    }

    /// Whether what is `below` feet that have room makes a place to stand.
    bool bears(std::span<const Span> below, vec3 feet) const {
        std::optional<float> gentle;
        bool hasTread = false;
        for (auto span = below.rbegin(); span != below.rend() && !(gentle && hasTread); ++span) {
            if (span->top < feet.y - kTreadBelow) {
                break;
            }
            if (!gentle && !span->of->steep) {
                gentle = span->top;
            }
            if (!hasTread) {
                const auto tread = topWithin(span->of->piece, feet, kFineCell / 2);
                hasTread = tread && tread->height >= feet.y - kTreadBelow;
            }
        }
        const vec3 waist = feet + vec3(0, kWalkerHeight / 2, 0);
        if (!gentle || !hasTread || std::ranges::any_of(solids_, [&](const ColliderShape* solid) {
                return solid->contains(waist);
            })) {
            return false;
        }
        // The rim may rest on the side of a kerb or a stone, but not at the foot of a cliff.
        return *gentle >= feet.y - kSkin ||
               (*gentle >= feet.y - kWalkerStep &&
                levelsOffBelow(collision_, kWalker, feet + vec3(0, kSkin, 0),
                               *gentle + kWalkerStep));
    }

    float clearanceAt(vec3 feet) const {
        float clearance = kMostClearance;
        const auto keepOff = [&](const Nearby& wall, float low, float high) {
            if (wall.bounds.max.y > low && wall.bounds.min.y < high &&
                levelDistance(wall.bounds, feet) < clearance) {
                if (const std::optional<vec3> offset = offsetFrom(wall.piece, feet, low, high)) {
                    clearance = std::min(clearance, glm::length(*offset));
                }
            }
        };
        for (const Nearby& wall : walls_) {
            keepOff(wall, feet.y + kWalkerStep, feet.y + kWalkerHeight);
            // Not the side of something that ends underground, or of a beam beneath the floor.
            if (wall.steep && wall.bounds.max.y > feet.y - kPrecipice && isBrink(wall, feet)) {
                keepOff(wall, feet.y - kPrecipice - kSkin, feet.y - kPrecipice);
            }
        }
        return clearance;
    }

    /// Whether the wall's face is turned away from `feet`.
    static bool isBrink(const Nearby& wall, vec3 feet) {
        const auto& [a, b, c] = wall.piece.corners;
        const vec3 level(feet.x, feet.y - kPrecipice, feet.z);
        return wall.bounds.min.y < level.y && glm::dot(glm::cross(b - a, c - a), level - a) < 0;
    }

    const Collision& collision_;
    float lowest_;
    float highest_;
    std::vector<Nearby> floors_;
    std::vector<Nearby> walls_;
    std::vector<const ColliderShape*> solids_;
    std::vector<Span> spans_;  ///< by their tops
    /// The lowest underside among each span and those after it.
    std::vector<float> ceilings_;
};

Navigation emptyGrid(const Bounds& extent) {
    Navigation grid;
    const vec2 span = vec2(extent.size().x, extent.size().z) - 2 * kWalkerRadius;
    const bool fine = span.x * span.y <= kMostFineColumns * kFineCell * kFineCell;
    grid.cellSize = fine ? kFineCell : kCoarseCell;
    const vec2 low = vec2(extent.min.x, extent.min.z) + kWalkerRadius;
    grid.origin = glm::ceil(low / grid.cellSize) * grid.cellSize;
    grid.size = glm::max(ivec2(glm::floor((low + span - grid.origin) / grid.cellSize)) + 1, 0);
    return grid;
}

void addSpots(const Level& level, const Collision& collision, Navigation& grid) {
    const auto middleOf = [&](ivec2 column) { return grid.origin + vec2(column) * grid.cellSize; };
    std::vector<Navigation> rows(grid.size.y);
    parallelFor((rows.size() + kTile - 1) / kTile, [&](std::size_t band) {
        Surveyor surveyor(level, collision);
        for (ivec2 low(0, band * kTile); low.x < grid.size.x; low.x += kTile) {
            const ivec2 end = glm::min(low + kTile, grid.size);
            surveyor.moveTo(middleOf(low), middleOf(end - 1));
            for (int z = low.y; z < end.y; ++z) {
                for (int x = low.x; x < end.x; ++x) {
                    const vec2 at = middleOf({x, z});
                    surveyor.addColumn({at.x, 0, at.y}, rows[z].spots);
                    rows[z].starts.push_back(static_cast<SpotId>(rows[z].spots.size()));
                }
            }
        }
    });
    for (const Navigation& row : rows) {
        const auto first = static_cast<SpotId>(grid.spots.size());
        for (int x = 1; x <= grid.size.x; ++x) {
            grid.starts.push_back(first + row.starts[x]);
        }
        grid.spots.insert(grid.spots.end(), row.spots.begin(), row.spots.end());
    }
}

bool canWalk(const Collision& collision, vec3 feet, vec3 to) {
    constexpr int kStrides = 4;
    const vec3 stride = vec3(to.x - feet.x, 0, to.z - feet.z) / float{kStrides};
    for (int count = 0; count < kStrides; ++count) {
        vec3 velocity = stride;
        slide(collision, kPlayersBody, kWalkerStep, 1, feet, velocity);
        const std::optional<Floor> floor = floorUnder(collision, kPlayersBody, feet, kWalkerStep);
        if (!floor || !floor->firm || velocity != stride) {
            return false;
        }
        feet.y = floor->height;
    }
    return true;
}

/// A diagonal needs both ways round it, so that no walk cuts a corner.
void link(const Collision& collision, Navigation& grid) {
    // On rough ground a straight link is put to the test, and a diagonal is done without.
    const auto isWalked = [&](const Spot& from, const Spot& to, bool isStraight) {
        // Between floors that are nearly level with each other, no face is high enough to matter.
        constexpr float kLevel = 0.1F;
        return std::min(from.clearance, to.clearance) > kRoughClearance + kSkin ||
               std::abs(from.position.y - to.position.y) < kLevel ||
               (isStraight && canWalk(collision, from.position, to.position) &&
                canWalk(collision, to.position, from.position));
    };
    const auto after = [&](SpotId from, std::size_t first, std::size_t second) {
        const SpotId between = grid.spots[from].links[first];
        return between == kNoSpot ? kNoSpot : grid.spots[between].links[second];
    };
    const auto opposite = [](std::size_t direction) {
        return std::ranges::find(kSpotDirections, -kSpotDirections[direction]) -
               kSpotDirections.begin();
    };
    // Half of the directions, the straight ones first. A link is the only one to write its ends.
    for (const std::size_t direction : {0, 2, 4, 5}) {
        const std::size_t alongX = kSpotDirections[direction].x > 0 ? 0 : 1;
        const std::size_t back = opposite(direction);
        parallelFor(grid.size.y, [&](std::size_t z) {
            for (SpotId id = grid.starts[z * grid.size.x]; id < grid.starts[(z + 1) * grid.size.x];
                 ++id) {
                const SpotId next = grid.beside(id, direction);
                if (next != kNoSpot &&
                    (direction < 4 ||
                     (after(id, alongX, 2) == next && after(id, 2, alongX) == next)) &&
                    isWalked(grid.spots[id], grid.spots[next], direction < 4)) {
                    grid.spots[id].links[direction] = next;
                    grid.spots[next].links[back] = id;
                }
            }
        });
    }
}

void numberRegions(Navigation& grid) {
    std::int32_t region = 0;
    std::vector<SpotId> open;
    for (SpotId first = 0; first < std::ssize(grid.spots); ++first) {
        if (grid.spots[first].region >= 0) {
            continue;
        }
        grid.spots[first].region = region;
        for (open = {first}; !open.empty();) {
            const SpotId here = open.back();
            open.pop_back();
            for (const SpotId next : grid.spots[here].links) {
                if (next != kNoSpot && grid.spots[next].region < 0) {
                    grid.spots[next].region = region;
                    open.push_back(next);
                }
            }
        }
        ++region;
    }
}

}  // namespace

Navigation surveySpots(const Level& level, const Collision& collision) {
    Navigation grid = emptyGrid(level.extent);
    addSpots(level, collision, grid);
    link(collision, grid);
    numberRegions(grid);
    return grid;
}

}  // namespace salt::kinds::level
