#include "baker/kit/geometry/contact.hpp"

#include <algorithm>
#include <cmath>

#include "common/cache/collision/pieces.hpp"

namespace salt::inline kit::geometry {
namespace {

constexpr float kTouch = 0.001F;  // metres: what shares no more than this only touches
constexpr float kFar = 1e30F;
/// So that the time for two dense meshes in one place does not grow by their product.
constexpr std::size_t kMostTried = 4'096;

/// A box, a slope or one triangle, as the separating axis test needs it.
struct Hull {
    std::array<vec3, 8> corners{};
    std::size_t cornerCount = 0;
    std::array<vec3, 4> normals{};
    std::array<vec3, 4> edges{};  ///< zero where there is no fourth
    Bounds bounds;

    void add(vec3 corner) {
        corners[cornerCount++] = corner;
        bounds.add(corner);
    }
};

bool isSurface(const Collider& collider) {
    return collider.shape && collider.shape->kind == ShapeKind::Triangles;
}

Hull hullOf(const Triangle& triangle) {
    Hull hull;
    hull.normals[3] = glm::cross(triangle[1] - triangle[0], triangle[2] - triangle[0]);
    for (std::size_t corner = 0; corner < 3; ++corner) {
        hull.add(triangle[corner]);
        hull.edges[corner] = triangle[(corner + 1) % 3] - triangle[corner];
        hull.normals[corner] = glm::cross(hull.normals[3], hull.edges[corner]);
    }
    return hull;
}

Hull hullOf(const Collider& solid) {
    const bool isSlope = solid.shape && solid.shape->kind == ShapeKind::Slope;
    const mat3 axes = solid.shape ? mat3(solid.shape->transform) : mat3(1);
    Hull hull;
    for (int corner = 0; corner < (isSlope ? 6 : 8); ++corner) {
        const vec3 side(corner & 1, corner >> 1 & 1, corner >> 2);
        hull.add(solid.shape ? transformPoint(solid.shape->transform, side - 0.5F)
                             : glm::mix(solid.box.min, solid.box.max, glm::bvec3(side)));
    }
    hull.edges = {axes[0], axes[1], axes[2], isSlope ? axes[1] - axes[2] : vec3(0)};
    hull.normals = {glm::cross(axes[0], axes[1]), glm::cross(axes[1], axes[2]),
                    glm::cross(axes[2], axes[0]), glm::cross(axes[0], hull.edges[3])};
    return hull;
}

/// Visits those that touch `region`, until `visit` returns true. It may shrink the region.
template <typename Visit>
bool anyHull(const Collider& collider, const Bounds& region, const Visit& visit) {
    if (!touches(collider.box, region)) {
        return false;
    }
    if (!isSurface(collider)) {
        return visit(hullOf(collider));
    }
    const ColliderShape& shape = *collider.shape;
    Bounds own = regionOfMesh(shape, region);
    bool found = false;
    descend(
        *shape.mesh, [&](const Bounds& run) { return !found && touches(run, own); },
        [&](std::uint32_t index) {
            const Hull hull = hullOf(shape.triangle(index));
            if (!found && touches(hull.bounds, region)) {
                found = visit(hull);
                own = regionOfMesh(shape, region);
            }
        });
    return found;
}

/// Calls `visit(axis, ahead, behind)` for each unit axis that may part the two, with how far
/// `first` must move along it and against it to clear `second`. Stops when that returns false.
template <typename Visit>
bool onEveryAxis(const Hull& first, const Hull& second, const Visit& visit) {
    const auto shadowOf = [&](const Hull& hull, vec3 axis) {
        vec2 span(kFar, -kFar);
        for (std::size_t corner = 0; corner < hull.cornerCount; ++corner) {
            const float along = glm::dot(hull.corners[corner] - first.corners[0], axis);
            span = {std::min(span.x, along), std::max(span.y, along)};
        }
        return span;
    };
    const auto passes = [&](vec3 direction) {
        const float length = glm::length(direction);
        if (length < 1e-12F) {
            return true;
        }
        const vec3 axis = direction / length;
        const vec2 one = shadowOf(first, axis);
        const vec2 other = shadowOf(second, axis);
        return visit(axis, other.y - one.x, one.y - other.x);
    };
    return std::ranges::all_of(first.normals, passes) &&
           std::ranges::all_of(second.normals, passes) &&
           std::ranges::all_of(first.edges, [&](vec3 edge) {
               return std::ranges::all_of(
                   second.edges, [&](vec3 other) { return passes(glm::cross(edge, other)); });
           });
}

/// 0 if it is no more than `least`.
float depthBetween(const Hull& first, const Hull& second, float least) {
    float depth = kFar;
    const bool overlap = onEveryAxis(first, second, [&](vec3, float ahead, float behind) {
        depth = std::min({depth, ahead, behind});
        return depth > least;
    });
    return overlap ? depth : 0;
}

float fallBetween(const Hull& falling, const Hull& below, float most) {
    constexpr float kUpright = 1e-4F;
    float meets = -kFar;
    float leaves = kFar;
    const bool met = onEveryAxis(falling, below, [&](vec3 axis, float ahead, float behind) {
        if (std::abs(axis.y) < kUpright) {
            return std::min(ahead, behind) > kTouch;
        }
        const float rise = std::abs(axis.y);
        meets = std::max(meets, -(axis.y > 0 ? ahead : behind) / rise);
        leaves = std::min(leaves, (axis.y > 0 ? behind : ahead) / rise);
        return meets < most && meets <= leaves + kTouch;
    });
    const bool liesOnTop = meets < -kTouch && leaves < kTouch;
    return met && !liesOnTop ? std::max(meets, 0.0F) : most;
}

/// In the mesh's own space, where no mirror has turned it inside out.
bool seesBack(const ColliderMesh& mesh, vec3 from, vec3 direction) {
    float nearest = kFar;
    bool isBack = false;
    const auto enters = [&](const Bounds& run) {
        const vec3 low = (run.min - from) / direction;
        const vec3 high = (run.max - from) / direction;
        const vec3 in = glm::min(low, high);
        const vec3 out = glm::max(low, high);
        return std::max({in.x, in.y, in.z, 0.0F}) <=
               std::min({out.x, out.y, out.z, nearest}) + kTouch;
    };
    descend(mesh, enters, [&](std::size_t index) {
        const vec3 a = mesh.positions[mesh.indices[3 * index]] - from;
        const vec3 b = mesh.positions[mesh.indices[3 * index + 1]] - from;
        const vec3 c = mesh.positions[mesh.indices[3 * index + 2]] - from;
        const auto [least, most] = std::minmax({glm::dot(direction, glm::cross(a, b)),
                                                glm::dot(direction, glm::cross(b, c)),
                                                glm::dot(direction, glm::cross(c, a))});
        const vec3 normal = glm::cross(b - a, c - a);
        const float facing = glm::dot(normal, direction);
        if ((least >= 0 || most <= 0) && facing != 0) {
            if (const float distance = glm::dot(normal, a) / facing;
                distance > 0 && distance < nearest) {
                nearest = distance;
                isBack = facing > 0;
            }
        }
    });
    return isBack;
}

/// How deeply the points just under the faces of `inner` lie in `outer`. This finds what has no
/// crossing faces: a thing that is swallowed whole, or two copies in one place.
float depthOfSkin(const Collider& inner, const Collider& outer, float least) {
    constexpr std::size_t kMostPoints = 64;
    const std::vector<Triangle> triangles = trianglesOf(inner);
    const float reach = glm::length(outer.box.size());
    float deepest = 0;
    for (std::size_t at = 0; at < triangles.size(); at += triangles.size() / kMostPoints + 1) {
        const auto& [a, b, c] = triangles[at];
        const vec3 normal = glm::cross(b - a, c - a);
        const vec3 point =
            (a + b + c) / 3.0F - normal * (1.5F * least / std::max(glm::length(normal), 1e-20F));
        if (encloses(outer, point) && encloses(inner, point)) {
            deepest = std::max(deepest, distanceToSurface(outer, point, reach));
        }
    }
    return deepest;
}

}  // namespace

float distanceToTriangle(vec3 point, const Triangle& triangle) {
    const vec3 normal = glm::cross(triangle[1] - triangle[0], triangle[2] - triangle[0]);
    bool isOver = normal != vec3(0);
    float nearest = kFar;
    for (std::size_t corner = 0; corner < 3; ++corner) {
        const vec3 edge = triangle[(corner + 1) % 3] - triangle[corner];
        const vec3 offset = point - triangle[corner];
        isOver = isOver && glm::dot(glm::cross(edge, offset), normal) >= 0;
        const float along = glm::dot(offset, edge) / std::max(glm::dot(edge, edge), 1e-30F);
        nearest = std::min(nearest, glm::length(offset - edge * std::clamp(along, 0.0F, 1.0F)));
    }
    const float area = glm::length(normal);
    return isOver && area > 0 ? std::abs(glm::dot(point - triangle[0], normal)) / area : nearest;
}

float distanceToSurface(const Collider& collider, vec3 point, float reach) {
    if (!isSurface(collider)) {
        for (const Triangle& triangle : trianglesOf(collider)) {
            reach = std::min(reach, distanceToTriangle(point, triangle));
        }
        return reach;
    }
    // Outward by stages, since the tree is not searched from the nearest.
    for (float stage = std::min(reach, 4 * kTouch);; stage = std::min(reach, 3 * stage)) {
        float nearest = stage;
        Bounds region{point - stage, point + stage};
        anyHull(collider, region, [&](const Hull& hull) {
            const Triangle triangle = {hull.corners[0], hull.corners[1], hull.corners[2]};
            nearest = std::min(nearest, distanceToTriangle(point, triangle));
            region = {point - nearest, point + nearest};
            return false;
        });
        if (nearest < stage || stage >= reach) {
            return nearest;
        }
    }
}

bool encloses(const Collider& collider, vec3 point) {
    if (!touches(collider.box, {point, point})) {
        return false;
    }
    if (!isSurface(collider)) {
        return !collider.shape || collider.shape->contains(point);
    }
    // Askew, so that none runs along a face.
    constexpr std::array<vec3, 3> kWays = {
        {{0.013F, 1, 0.021F}, {1, 0.017F, 0.011F}, {0.019F, 0.007F, 1}}};
    const vec3 own = transformPoint(collider.shape->inverse, point);
    return std::ranges::all_of(kWays, [&](vec3 way) {
        return seesBack(*collider.shape->mesh, own, way) &&
               seesBack(*collider.shape->mesh, own, -way);
    });
}

bool cutsInto(const Collider& solid, const Collider& other) {
    const Hull own = hullOf(solid);
    return anyHull(other, solid.box,
                   [&](const Hull& hull) { return depthBetween(own, hull, kTouch) > 0; }) ||
           (isSurface(other) && encloses(other, solid.box.centre()));
}

bool liesWithin(const Bounds& box, const Collider& collider) {
    const Hull own = hullOf(Collider{box});
    if (!isSurface(collider)) {
        return std::ranges::all_of(own.corners, [&](vec3 at) { return encloses(collider, at); });
    }
    return encloses(collider, box.centre()) && !anyHull(collider, box, [&](const Hull& hull) {
               return depthBetween(own, hull, 0) > 0;
           });
}

std::optional<float> overlapOf(const Collider& first, const Collider& second, float least) {
    float deepest = 0;
    std::size_t tried = 0;
    anyHull(first, second.box, [&](const Hull& own) {
        return anyHull(second, own.bounds, [&](const Hull& other) {
            deepest = std::max(deepest, depthBetween(own, other, least));
            return ++tried == kMostTried;
        });
    });
    if (isSurface(first)) {
        deepest = std::max(deepest, depthOfSkin(second, first, least));
    }
    if (isSurface(second)) {
        deepest = std::max(deepest, depthOfSkin(first, second, least));
    }
    return deepest > least ? std::optional(deepest) : std::nullopt;
}

float fallOnto(const Collider& falling, const Collider& below, float most) {
    if (!isSurface(falling) && isSurface(below) && encloses(below, falling.box.centre())) {
        return 0;
    }
    // What is higher over the top of `below` than the shortest fall so far cannot land first.
    Bounds over{below.box.min, below.box.max + vec3(0, most, 0)};
    anyHull(falling, over, [&](const Hull& own) {
        Bounds shaft{own.bounds.min - vec3(0, most, 0), own.bounds.max};
        return anyHull(below, shaft, [&](const Hull& other) {
            most = fallBetween(own, other, most);
            shaft.min.y = own.bounds.min.y - most;
            over.max.y = below.box.max.y + most;
            return most == 0;
        });
    });
    return most;
}

}  // namespace salt::inline kit::geometry
