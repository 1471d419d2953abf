#include "common/cache/collision/body.hpp"

#include <algorithm>
#include <cmath>

#include "common/cache/collision/pieces.hpp"

namespace salt::inline cache {
namespace {

// Metres.
/// Less overlap than this is contact, so that rounding cannot trap a body.
constexpr float kSkin = 0.001F;
/// A rim that rests on a steep face, this little above a floor, stands on the floor.
constexpr float kToe = 0.15F;
/// A steep face holds one who is this near its top. No body steps higher.
constexpr float kBrink = 0.45F;
constexpr float kSlip = 0.02F;

constexpr int kMostPushes = 4;
constexpr float kTerminalSpeed = 40;  // metres a second

Bounds regionOf(float radius, vec3 feet, float low, float high) {
    return {feet + vec3(-radius, low, -radius), feet + vec3(radius, high, radius)};
}

/// Visits each piece that cuts the cylinder from `low` above its feet, or `steepLow` if the piece
/// is steep, with the way from the piece to the axis.
template <typename Visit>
void forEachCutting(const Collision& collision, Cylinder body, vec3 feet, float low, float steepLow,
                    const Visit& visit) {
    const Bounds region = regionOf(body.radius, feet, steepLow + kSkin, body.height - kSkin);
    forEachPiece(collision, region, [&](const Piece& piece) {
        const float from = feet.y + ((low == steepLow || piece.isSteep() ? steepLow : low) + kSkin);
        if (piece.bounds().max.y < from) {
            return;
        }
        const std::optional<vec3> away = offsetFrom(piece, feet, from, region.max.y);
        if (away && glm::length(*away) < body.radius - kSkin) {
            visit(piece, *away);
        }
    });
}

/// Pushes the cylinder out of everything higher than `step`, and of steep faces higher than
/// `steepStep`, the deepest overlap first.
bool pushOut(const Collision& collision, Cylinder body, float step, float steepStep, vec3& feet,
             vec3& velocity) {
    for (int push = 0; push <= kMostPushes; ++push) {
        vec3 offset(0);
        float gap = body.radius;
        forEachCutting(collision, body, feet, step, steepStep, [&](const Piece&, vec3 away) {
            if (glm::length(away) < gap) {
                gap = glm::length(away);
                offset = away;
            }
        });
        if (gap == body.radius) {
            return true;
        }
        if (gap == 0) {
            return false;
        }
        const vec3 normal = offset / gap;
        feet += normal * (body.radius - gap);
        velocity -= normal * std::min(glm::dot(velocity, normal), 0.0F);
    }
    return false;
}

/// The highest point under a cylinder, and the highest of those on faces that are not steep.
struct Support {
    std::optional<Floor> highest;
    std::optional<Floor> gentle;
    vec3 uphill{0};  ///< level and unit, where the highest is not firm
};

/// The highest is firm here only if it is gentle itself: a face, an edge or a peak.
Support supportUnder(const Collision& collision, Cylinder body, vec3 feet, float depth) {
    Support support;
    Piece steepest;
    std::optional<Summit> steep;
    const float lowest = feet.y - depth;
    forEachPiece(collision, regionOf(body.radius, feet, -depth - kToe, kSkin),
                 [&](const Piece& piece) {
                     if (support.gentle && piece.bounds().max.y <= support.gentle->height) {
                         return;
                     }
                     const std::optional<Summit> top = topWithin(piece, feet, body.radius - kSkin);
                     if (!top || top->height > feet.y + kSkin || top->height < lowest - kToe) {
                         return;
                     }
                     if (!piece.isSteep()) {
                         if (!support.gentle || top->height > support.gentle->height) {
                             support.gentle = {top->height, piece.collider->surface, piece.normal(),
                                               true, piece.collider};
                         }
                     } else if (!steep || top->height > steep->height) {
                         steep = top;
                         steepest = piece;
                     }
                 });
    support.highest = support.gentle;
    if (steep && support.gentle && steep->height <= support.gentle->height + kSkin) {
        support.highest->height = std::max(steep->height, support.gentle->height);
    } else if (steep) {
        support.highest = {.height = steep->height,
                           .surface = steepest.collider->surface,
                           .collider = steepest.collider};
        if (steep->slope > kSteepestSlope) {
            support.uphill = glm::normalize(vec3(steep->offset.x, 0, steep->offset.y));
            support.highest->normal = glm::normalize(vec3(0, 1, 0) - support.uphill * steep->slope);
            support.highest->firm = false;
        }
    }
    if (support.highest && support.highest->height < lowest) {
        support.highest.reset();
    }
    return support;
}

/// Whether the steep face under the rim levels off below `limit`, as a kerb or a stone does.
bool levelsOff(const Collision& collision, Cylinder body, vec3 feet, const Support& support,
               float limit) {
    constexpr int kProbes = 6;
    vec3 probe(feet.x, limit, feet.z);
    vec3 uphill = support.uphill;
    for (int count = 0; count < kProbes; ++count) {
        probe += uphill * (kBrink / kProbes);
        if (!fits(collision, {body.radius, body.height - kBrink}, probe)) {
            return false;
        }
        const Support ahead = supportUnder(collision, body, probe, limit - support.highest->height);
        if (!ahead.highest || ahead.highest->firm) {
            return true;
        }
        uphill = ahead.uphill;
    }
    return false;
}

/// A little way down the steep face that `feet` rest on; nothing if they are wedged.
std::optional<vec3> slipped(const Collision& collision, Cylinder body, vec3 feet, vec3 normal) {
    vec3 velocity(0);
    vec3 moved = feet + glm::normalize(vec3(normal.x, 0, normal.z)) * kSlip;
    if (!pushOut(collision, body, 0, 0, moved, velocity)) {
        return std::nullopt;
    }
    const std::optional<Floor> floor = supportUnder(collision, body, moved, kSlip).highest;
    moved.y = floor ? floor->height : moved.y - kSlip;
    return moved.y < feet.y - 3 * kSkin && fits(collision, body, moved) ? std::optional(moved)
                                                                        : std::nullopt;
}

bool tryMove(const Collision& collision, Cylinder body, float step, float seconds, vec3& feet,
             vec3& velocity) {
    vec3 moved = feet + vec3(velocity.x, 0, velocity.z) * seconds;
    vec3 kept = velocity;
    if (!pushOut(collision, body, step, step, moved, kept)) {
        return false;
    }
    const vec3 up(0, step, 0);
    Support ledge = supportUnder(collision, body, moved + up, step + kToe);
    if (ledge.highest && !ledge.highest->firm &&
        !levelsOff(collision, body, moved, ledge, moved.y + step)) {
        // A face that is too steep is a wall from where it leaves the floor.
        const bool onFloor = ledge.gentle && ledge.gentle->height >= moved.y - kToe;
        const float base = onFloor ? ledge.gentle->height - moved.y : 0;
        if (!pushOut(collision, body, step, std::min(base, step), moved, kept)) {
            return false;
        }
        ledge = supportUnder(collision, body, moved + up, step + kToe);
        if (ledge.highest && !ledge.highest->firm &&
            (!ledge.gentle || ledge.gentle->height < ledge.highest->height - kToe)) {
            ledge.highest.reset();
        }
    }
    if (ledge.highest && ledge.highest->height >= (moved.y + step) - step) {
        moved.y = std::max(moved.y, ledge.highest->height);
    }
    if (!fits(collision, body, moved)) {
        return false;
    }
    feet = moved;
    velocity = kept;
    return true;
}

}  // namespace

const Collider* obstacleAt(const Collision& collision, Cylinder body, vec3 feet) {
    const Collider* obstacle = nullptr;
    forEachCutting(collision, body, feet, 0, 0,
                   [&](const Piece& piece, vec3) { obstacle = piece.collider; });
    const vec3 middle = feet + vec3(0, body.height / 2, 0);
    collision.forEachIn({middle, middle}, [&](const Collider& collider) {
        if (collider.shape && collider.shape->contains(middle)) {
            obstacle = &collider;
        }
    });
    return obstacle;
}

bool fits(const Collision& collision, Cylinder body, vec3 feet) {
    return obstacleAt(collision, body, feet) == nullptr;
}

std::optional<Floor> floorUnder(const Collision& collision, Cylinder body, vec3 feet, float depth) {
    Support support = supportUnder(collision, body, feet, depth);
    if (!support.highest || support.highest->firm) {
        return support.highest;
    }
    feet.y = support.highest->height;
    if (support.gentle && support.gentle->height >= feet.y - kToe) {
        support.gentle->height = feet.y;
        return support.gentle;
    }
    support.highest->firm = levelsOff(collision, body, feet, support, feet.y + kBrink) ||
                            !slipped(collision, body, feet, support.highest->normal);
    return support.highest;
}

bool levelsOffBelow(const Collision& collision, Cylinder body, vec3 feet, float limit) {
    const Support support = supportUnder(collision, body, feet, kToe);
    return support.highest &&
           (support.highest->firm || levelsOff(collision, body, feet, support, limit));
}

vec3 ladderBeside(const Collision& collision, vec3 feet, float lowest, float reach) {
    const Bounds region = regionOf(reach, feet, lowest, 1);
    bool isNear = false;
    collision.forEachIn(region, [&](const Collider& collider) {
        isNear = isNear || collider.surface == SurfaceType::Ladder;
    });
    if (!isNear) {
        return vec3(0);
    }
    const Collider* ladder = nullptr;
    vec3 toward(0);
    forEachPiece(collision, region, [&](const Piece& piece) {
        if (piece.collider->surface != SurfaceType::Ladder) {
            return;
        }
        const std::optional<vec3> away = offsetFrom(piece, feet, region.min.y, region.max.y);
        if (away && glm::length(*away) < (piece.collider == ladder ? glm::length(toward) : reach)) {
            ladder = piece.collider;
            toward = vec3(0) - *away;
        }
    });
    const float distance = glm::length(toward);
    return distance > 1e-5F ? toward / distance : vec3(0);
}

float headroom(const Collision& collision, Cylinder body, vec3 feet, float rise) {
    float room = rise;
    const Bounds region = regionOf(body.radius, feet, body.height, body.height + rise);
    forEachPiece(collision, region, [&](const Piece& piece) {
        const std::optional<float> underside = undersideWithin(piece, feet, body.radius - kSkin);
        // The bounds of a slope that is underfoot may reach overhead.
        if (underside && (piece.isBox() || *underside > feet.y + kSkin)) {
            room = std::min(room, *underside - feet.y - body.height);
        }
    });
    return std::max(room, 0.0F);
}

void slide(const Collision& collision, Cylinder body, float step, float seconds, vec3& feet,
           vec3& velocity) {
    // No move is longer than half the radius, so the axis never reaches a wall, however thin.
    const float distance = glm::length(vec2(velocity.x, velocity.z)) * seconds;
    const int moves = static_cast<int>(std::ceil(distance * 2 / body.radius));
    for (int move = 0; move < moves; ++move) {
        const float share = seconds / static_cast<float>(moves);
        // A ledge with no room above it is a wall.
        if (!tryMove(collision, body, step, share, feet, velocity) &&
            !tryMove(collision, body, 0, share, feet, velocity)) {
            velocity = {0, velocity.y, 0};
            return;
        }
    }
}

std::optional<Floor> drop(const Collision& collision, Cylinder body, float gravity, float seconds,
                          vec3& feet, vec3& velocity) {
    const float speed = std::max(velocity.y - gravity * seconds, -kTerminalSpeed);
    const float rise = (velocity.y + speed) * 0.5F * seconds;
    if (rise > 0) {
        const float room = headroom(collision, body, feet, rise);
        feet.y += room;
        velocity.y = room < rise ? 0 : speed;
        return std::nullopt;
    }
    const std::optional<Floor> floor = floorUnder(collision, body, feet, -rise);
    const float before = feet.y;
    feet.y = floor ? floor->height : feet.y + rise;
    velocity.y = floor && floor->firm ? 0 : speed;
    if (!floor || floor->firm) {
        return floor;
    }
    velocity -= floor->normal * std::min(glm::dot(velocity, floor->normal), 0.0F);
    velocity.y = std::min(velocity.y, 0.0F);
    // Neither pushing at the face nor a gully between two holds a body up.
    if (feet.y > before - kSlip / 2) {
        feet = slipped(collision, body, feet, floor->normal).value_or(feet);
    }
    return std::nullopt;
}

bool shove(const Collision& collision, Cylinder body, vec3& feet) {
    constexpr int kRings = 50;
    constexpr int kSpokes = 16;
    const vec3 waist(0, body.height / 2, 0);
    const Collider* intruder = obstacleAt(collision, body, feet);
    if (intruder == nullptr) {
        return true;
    }
    for (int ring = 1; ring <= kRings; ++ring) {
        const float distance = static_cast<float>(ring) / kRings;
        for (int spoke = 0; spoke < kSpokes; ++spoke) {
            const vec3 way = lookDirection(kTau * static_cast<float>(spoke) / kSpokes);
            vec3 place = feet + way * distance + vec3(0, kBrink, 0);
            const std::optional<Floor> floor = supportUnder(collision, body, place, kBrink).highest;
            place.y = floor && floor->collider != intruder ? floor->height : feet.y;
            if (!fits(collision, body, place)) {
                continue;
            }
            const auto between = collision.cast(place + waist, -way, distance, Ray::Body);
            if (!between || between->collider == intruder) {
                feet = place;
                return true;
            }
        }
    }
    return false;
}

}  // namespace salt::inline cache
