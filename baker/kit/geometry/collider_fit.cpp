#include "baker/kit/geometry/collider_fit.hpp"

#include <meshoptimizer.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "baker/kit/geometry/contact.hpp"

namespace salt::inline kit::geometry {
namespace {

constexpr float kThinnestBox = 0.02F;         // metres
constexpr float kSmallestRoom = 0.01F;        // cubic metres
constexpr std::size_t kMostSolids = 64;       // a level has each once for every copy
constexpr std::size_t kLargestSolid = 4'096;  // triangles
constexpr std::size_t kFewTriangles = 128;    // these are kept as they are
constexpr std::size_t kMostMeasured = 20'000;

using Indices = std::vector<std::uint32_t>;

/// Welded triangles over positions that several share.
struct Surface {
    const std::vector<vec3>& positions;
    Indices indices;

    std::size_t size() const { return indices.size() / 3; }
    Triangle operator[](std::size_t at) const {
        return {positions[indices[3 * at]], positions[indices[3 * at + 1]],
                positions[indices[3 * at + 2]]};
    }
    /// Along the columns of `frame`.
    Bounds boundsIn(const mat3& frame) const {
        Bounds bounds;
        for (const std::uint32_t index : indices) {
            bounds.add(positions[index] * frame);
        }
        return bounds;
    }
};

vec3 areaNormal(const Triangle& triangle) {
    return glm::cross(triangle[1] - triangle[0], triangle[2] - triangle[0]);
}

Indices weldedIndices(const Mesh& mesh) {
    const Indices weld = weldMap(mesh);
    Indices indices;
    for (std::size_t first = 0; first < mesh.indices.size(); first += 3) {
        const std::uint32_t a = weld[mesh.indices[first]];
        const std::uint32_t b = weld[mesh.indices[first + 1]];
        const std::uint32_t c = weld[mesh.indices[first + 2]];
        if (a != b && b != c && c != a) {
            indices.insert(indices.end(), {a, b, c});
        }
    }
    return indices;
}

/// Its connected sets of triangles.
std::vector<Surface> piecesOf(const Surface& whole) {
    Indices group(whole.positions.size());
    std::iota(group.begin(), group.end(), 0);
    const auto rootOf = [&](std::uint32_t vertex) {
        while (group[vertex] != vertex) {
            vertex = group[vertex] = group[group[vertex]];
        }
        return vertex;
    };
    for (std::size_t corner = 0; corner < whole.indices.size(); ++corner) {
        const std::uint32_t root = rootOf(whole.indices[corner - corner % 3]);
        group[rootOf(whole.indices[corner])] = root;
    }
    std::vector<Surface> pieces;
    Indices numbers(group.size(), 0);
    for (const std::uint32_t index : whole.indices) {
        std::uint32_t& number = numbers[rootOf(index)];
        if (number == 0) {
            pieces.push_back({whole.positions, {}});
            number = static_cast<std::uint32_t>(pieces.size());
        }
        pieces[number - 1].indices.push_back(index);
    }
    return pieces;
}

/// Whether every edge is run once each way.
bool isClosed(const Surface& piece) {
    std::vector<std::pair<std::uint32_t, std::uint32_t>> forth;
    std::vector<std::pair<std::uint32_t, std::uint32_t>> back;
    for (std::size_t corner = 0; corner < piece.indices.size(); ++corner) {
        const std::uint32_t next = piece.indices[corner % 3 == 2 ? corner - 2 : corner + 1];
        forth.emplace_back(piece.indices[corner], next);
        back.emplace_back(next, piece.indices[corner]);
    }
    std::ranges::sort(forth);
    std::ranges::sort(back);
    return forth == back;
}

/// Six times; negative if it faces inward.
float volumeOf(const Surface& piece) {
    const vec3 origin = piece[0][0];
    float sum = 0;
    for (std::size_t at = 0; at < piece.size(); ++at) {
        sum += glm::dot(piece[at][0] - origin, areaNormal(piece[at]));
    }
    return sum;
}

/// The mesh's own axes, and those of each pair of its broadest faces that meet squarely.
std::vector<mat3> framesOf(const Surface& piece) {
    constexpr std::size_t kFaces = 4;
    std::vector<vec3> normals;
    for (std::size_t at = 0; at < piece.size(); ++at) {
        normals.push_back(areaNormal(piece[at]));
    }
    std::ranges::stable_sort(normals, {}, [](vec3 normal) { return -glm::dot(normal, normal); });
    std::vector<mat3> frames = {mat3(1)};
    std::vector<vec3> broadest;
    for (std::size_t at = 0; at < normals.size() && broadest.size() < kFaces; ++at) {
        const vec3 x = unitOr(normals[at], {1, 0, 0});
        const auto cosine = [x](vec3 other) { return std::abs(glm::dot(x, other)); };
        if (std::ranges::any_of(broadest, [&](vec3 other) { return cosine(other) > 0.9999F; })) {
            continue;
        }
        for (const vec3 y : broadest) {
            if (cosine(y) < 0.01F) {
                const vec3 z = glm::normalize(glm::cross(x, y));
                frames.emplace_back(glm::cross(y, z), y, z);
            }
        }
        broadest.push_back(x);
    }
    return frames;
}

/// A closed piece holds all that lies behind every one of its faces. So if no face's plane cuts
/// more than the tolerance off a solid, the piece has no hole or hollow there.
bool fills(const Surface& piece, const Collider& solid, float tolerance) {
    const std::vector<Triangle> faces = trianglesOf(solid);
    for (std::size_t at = 0; at < piece.size(); ++at) {
        const vec3 normal = unitOr(areaNormal(piece[at]), vec3(0));
        for (const Triangle& face : faces) {
            for (const vec3 corner : face) {
                if (glm::dot(corner - piece[at][0], normal) > tolerance) {
                    return false;
                }
            }
        }
    }
    return true;
}

Bounds thickened(const Bounds& box) {
    const vec3 padding = glm::max(kThinnestBox - box.size(), 0.0F) / 2.0F;
    return {box.min - padding, box.max + padding};
}

/// Metres by which the piece stands above the slope of the wedge in its bounds along `frame`.
float excessOverSlope(const Surface& piece, const mat3& frame) {
    const Bounds box = thickened(piece.boundsIn(frame));
    const vec3 normal = glm::normalize(vec3(0, box.size().z, box.size().y));
    float excess = 0;
    for (const std::uint32_t index : piece.indices) {
        excess = std::max(excess, glm::dot(piece.positions[index] * frame - box.centre(), normal));
    }
    return excess;
}

Collider slopeIn(const Surface& piece, const mat3& frame, SurfaceType surface) {
    return slopeCollider(thickened(piece.boundsIn(frame)), mat4(frame), surface);
}

mat3 frameOf(vec3 up, vec3 downhill) {
    return {glm::cross(up, downhill), up, downhill};
}

std::optional<Collider> asSolid(const Surface& piece, const FitOptions& options) {
    const std::vector<mat3> frames = framesOf(piece);
    for (const mat3& frame : frames) {
        const Bounds box = piece.boundsIn(frame);
        if (fills(piece, turnedBox(box, mat4(frame), options.surface), options.tolerance)) {
            return turnedBox(thickened(box), mat4(frame), options.surface);
        }
    }
    for (const mat3& frame : frames) {
        // A wedge lacks one of its box's twelve edges.
        for (int edge = 0; edge < 12; ++edge) {
            const mat3 turned =
                frameOf(frame[edge / 4] * ((edge & 1) != 0 ? -1.0F : 1.0F),
                        frame[(edge / 4 + 1) % 3] * ((edge & 2) != 0 ? -1.0F : 1.0F));
            if (excessOverSlope(piece, turned) <= options.tolerance) {
                Collider slope = slopeIn(piece, turned, options.surface);
                if (fills(piece, slope, options.tolerance)) {
                    return slope;
                }
            }
        }
    }
    return std::nullopt;
}

/// Moves the largest pieces that are boxes or wedges to `solids`, and returns the rest.
Indices withoutSolids(const Surface& whole, const FitOptions& options,
                      std::vector<Collider>& solids) {
    const std::vector<Surface> pieces = piecesOf(whole);
    std::vector<std::pair<float, std::size_t>> closed;
    for (std::size_t at = 0; at < pieces.size(); ++at) {
        const Surface& piece = pieces[at];
        if (piece.size() >= 4 && piece.size() <= kLargestSolid && isClosed(piece)) {
            closed.emplace_back(volumeOf(piece), at);
        } else if (piece.size() > kLargestSolid && volumeOf(piece) < 0) {
            return whole.indices;
        }
    }
    std::ranges::sort(closed, std::greater());
    // One that faces inward is a room within another, which a solid would fill.
    if (!closed.empty() && closed.back().first < -6 * kSmallestRoom) {
        return whole.indices;
    }
    std::vector<bool> taken(pieces.size());
    for (std::size_t at = 0; at < closed.size() && solids.size() < kMostSolids; ++at) {
        if (std::optional<Collider> solid = asSolid(pieces[closed[at].second], options)) {
            solids.push_back(std::move(*solid));
            taken[closed[at].second] = true;
        }
    }
    Indices rest;
    for (std::size_t at = 0; at < pieces.size(); ++at) {
        if (!taken[at]) {
            rest.insert(rest.end(), pieces[at].indices.begin(), pieces[at].indices.end());
        }
    }
    return rest;
}

/// Stops looking once it has found `reach`.
float furthestFrom(const Collider& from, const Collider& to, float reach) {
    const std::uint32_t count = from.shape->mesh->size();
    const auto stride = static_cast<std::uint32_t>(count / kMostMeasured + 1);
    float furthest = 0;
    for (std::uint32_t at = 0; at < count && furthest < reach; at += stride) {
        const auto [a, b, c] = from.shape->triangle(at);
        for (const vec3 point : {a, b, c, (a + b + c) / 3.0F}) {
            furthest = std::max(furthest, distanceToSurface(to, point, reach));
        }
    }
    return furthest;
}

float strayBetween(const Collider& first, const Collider& second, float reach) {
    if (!first.shape || !second.shape) {
        return reach;
    }
    const float forth = furthestFrom(first, second, reach);
    return forth < reach ? std::max(forth, furthestFrom(second, first, reach)) : reach;
}

Indices collapsed(const Surface& surface, std::size_t triangles, float error) {
    const float* positions = &surface.positions[0].x;
    const std::size_t count = surface.positions.size();
    Indices indices(surface.indices.size());
    indices.resize(meshopt_simplify(indices.data(), surface.indices.data(), indices.size(),
                                    positions, count, sizeof(vec3), 3 * triangles,
                                    error / meshopt_simplifyScale(positions, count, sizeof(vec3))));
    return indices;
}

/// Loose leaves and splinters have no edges to collapse, so those are joined on a grid.
Indices atMost(const Surface& surface, std::size_t triangles) {
    Indices indices = collapsed(surface, triangles, 1e9F);
    if (indices.size() > 3 * triangles) {
        indices.resize(surface.indices.size());
        indices.resize(meshopt_simplifySloppy(
            indices.data(), surface.indices.data(), indices.size(), &surface.positions[0].x,
            surface.positions.size(), sizeof(vec3), 3 * triangles, 1, nullptr));
    }
    return indices;
}

/// meshoptimizer's error is a mean over an area, so each result is measured, and tried again more
/// strictly if it strays.
void addTriangles(Surface given, const FitOptions& options, Fitted& fitted) {
    if (given.size() > kMostColliderTriangles) {
        given.indices = atMost(given, kMostColliderTriangles);
    }
    const Collider whole = meshCollider(given.positions, given.indices, options.surface);
    if (!whole.shape) {
        return;
    }
    // With no position twice, which meshoptimizer would take for a seam.
    const Surface surface{whole.shape->mesh->positions, whole.shape->mesh->indices};
    const auto colliderOf = [&](const Indices& indices) {
        return meshCollider(surface.positions, indices, options.surface);
    };
    Collider best = whole;
    for (const float share : {0.5F, 0.25F, 0.12F, 0.05F, 0.01F}) {
        if (surface.size() <= kFewTriangles || options.tolerance == 0) {
            break;
        }
        const Indices fewer = collapsed(surface, 0, share * options.tolerance);
        if (20 * fewer.size() > 19 * surface.indices.size()) {
            break;
        }
        const Collider simpler = colliderOf(fewer);
        if (strayBetween(whole, simpler, options.tolerance) < options.tolerance) {
            best = simpler;
            break;
        }
    }
    if (best.shape->mesh->size() > options.mostTriangles) {
        best = colliderOf(atMost(surface, options.mostTriangles));
        const float stray = strayBetween(whole, best, glm::length(whole.box.size()));
        fitted.excess = stray > options.tolerance ? stray : 0;
    }
    if (best.shape) {
        fitted.colliders.push_back(std::move(best));
    }
}

}  // namespace

Fitted fitColliders(const Mesh& mesh, const FitOptions& options) {
    Fitted fitted;
    if (options.fit == Fit::None || mesh.indices.empty()) {
        return fitted;
    }
    std::vector<vec3> positions(mesh.vertices.size());
    std::ranges::transform(mesh.vertices, positions.begin(), &MeshVertex::position);
    const Surface drawn{positions, mesh.indices};
    if (options.fit == Fit::Box) {
        fitted.colliders.push_back({thickened(drawn.boundsIn(mat3(1))), options.surface});
    } else if (options.fit == Fit::Slope) {
        const vec3 up(0, 1, 0);
        const std::array frames = {frameOf(up, {0, 0, 1}), frameOf(up, {0, 0, -1}),
                                   frameOf(up, {1, 0, 0}), frameOf(up, {-1, 0, 0})};
        const mat3 best = std::ranges::min(
            frames, {}, [&](const mat3& frame) { return excessOverSlope(drawn, frame); });
        fitted.colliders.push_back(slopeIn(drawn, best, options.surface));
    } else {
        Surface rest{positions, weldedIndices(mesh)};
        if (options.fit == Fit::Auto) {
            rest.indices = withoutSolids(rest, options, fitted.colliders);
        }
        addTriangles(std::move(rest), options, fitted);
    }
    return fitted;
}

}  // namespace salt::inline kit::geometry
