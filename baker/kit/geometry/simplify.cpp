#include "baker/kit/geometry/simplify.hpp"

#include <meshoptimizer.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <optional>

#include "baker/kit/geometry/solids.hpp"

// meshoptimizer will not move a vertex on a hard edge, and props are mostly hard edges. So the
// shape is simplified with its vertices welded, and normals and UVs are then put back.
namespace salt::inline kit::geometry {
namespace {

/// A piece with this many triangles or fewer is searched whole for the one that a new triangle
/// should look like.
constexpr std::size_t kSmallPiece = 120;

/// A connected set of triangles.
struct Piece {
    Mesh shape;                          ///< welded: only its positions mean anything
    std::vector<std::uint32_t> indices;  ///< the same triangles in the mesh that it came from
};

std::vector<Piece> piecesOf(const Mesh& mesh) {
    const std::vector<std::uint32_t> weld = weldMap(mesh);
    std::vector<std::uint32_t> group(weld.size());
    std::iota(group.begin(), group.end(), 0);
    const auto rootOf = [&](std::uint32_t vertex) {
        while (group[vertex] != vertex) {
            group[vertex] = group[group[vertex]];
            vertex = group[vertex];
        }
        return vertex;
    };
    for (std::size_t corner = 0; corner < mesh.indices.size(); ++corner) {
        const std::uint32_t root = rootOf(weld[mesh.indices[corner - corner % 3]]);
        group[rootOf(weld[mesh.indices[corner]])] = root;
    }

    constexpr std::uint32_t kNone = ~0U;
    std::vector<Piece> pieces;
    std::vector<std::uint32_t> pieceOfRoot(weld.size(), kNone);
    std::vector<std::uint32_t> inPiece(weld.size(), kNone);
    for (const std::uint32_t index : mesh.indices) {
        std::uint32_t& number = pieceOfRoot[rootOf(weld[index])];
        if (number == kNone) {
            number = static_cast<std::uint32_t>(pieces.size());
            pieces.emplace_back();
        }
        Piece& piece = pieces[number];
        if (inPiece[weld[index]] == kNone) {
            inPiece[weld[index]] = piece.shape.addVertex(mesh.vertices[weld[index]]);
        }
        piece.shape.indices.push_back(inPiece[weld[index]]);
        piece.indices.push_back(index);
    }
    return pieces;
}

float areaOf(const Mesh& mesh) {
    float sum = 0;
    for (std::size_t first = 0; first < mesh.indices.size(); first += 3) {
        sum += glm::length(mesh.areaNormal(first)) / 2;
    }
    return sum;
}

/// Whether a piece is too small, or too thin however long, to see at this error.
bool isNegligible(const Mesh& shape, float error) {
    const float length = glm::length(shape.bounds().size());
    const float width = areaOf(shape) / (2 * length);
    return length < 2.5F * error || width < 0.6F * error;
}

/// The normal of the largest triangle that is square to `axis`.
vec3 broadestFace(const Mesh& shape, vec3 axis) {
    vec3 best(0);
    for (std::size_t first = 0; first < shape.indices.size(); first += 3) {
        const vec3 normal = shape.areaNormal(first);
        if (std::abs(glm::dot(normal, axis)) < 0.01F * glm::length(normal) &&
            glm::length(normal) > glm::length(best)) {
            best = normal;
        }
    }
    return unitOr(best - axis * glm::dot(best, axis), vec3(0));
}

/// The box that a chamfered or rounded one came from. Collapsing edges would leave it skewed.
std::optional<Mesh> asBox(const Mesh& shape, float error) {
    const vec3 x = broadestFace(shape, vec3(0));
    const vec3 y = broadestFace(shape, x);
    if (x == vec3(0) || y == vec3(0)) {
        return std::nullopt;
    }
    const mat3 frame(x, y, glm::cross(x, y));
    Bounds bounds;
    for (const MeshVertex& vertex : shape.vertices) {
        bounds.add(vertex.position * frame);
    }
    const Mesh fitted = transformed(moved(box(bounds.size()), bounds.centre()), mat4(frame));
    const auto isNearShape = [&](const MeshVertex& corner) {
        return std::ranges::any_of(shape.vertices, [&](const MeshVertex& vertex) {
            return glm::distance(vertex.position, corner.position) < 2 * error;
        });
    };
    const vec3 size = bounds.size();
    const bool fills =
        std::min({size.x, size.y, size.z}) > 0.0005F && shape.volume() > 0.8F * fitted.volume();
    if (fills && std::ranges::all_of(fitted.vertices, isNearShape)) {
        return fitted;
    }
    return std::nullopt;
}

/// meshoptimizer weighs error by area, so it will eat a thin plate from its rim, or flatten a rod.
/// A result that has lost its extent or much of its surface is tried again more strictly.
Mesh collapsed(const Mesh& shape, float error) {
    const float* positions = &shape.vertices[0].position.x;
    const float scale = meshopt_simplifyScale(positions, shape.vertices.size(), sizeof(MeshVertex));
    const Bounds whole = shape.bounds();
    const float area = areaOf(shape);
    Mesh result = shape;
    for (const float strictness : {0.6F, 0.25F, 0.1F, 0.03F}) {
        result.indices.resize(shape.indices.size());
        result.indices.resize(meshopt_simplify(
            result.indices.data(), shape.indices.data(), shape.indices.size(), positions,
            shape.vertices.size(), sizeof(MeshVertex), 0, strictness * error / scale));
        Bounds left;
        for (const std::uint32_t index : result.indices) {
            left.add(result.vertices[index].position);
        }
        const vec3 lost = glm::max(left.min - whole.min, whole.max - left.max);
        if (std::max({lost.x, lost.y, lost.z}) < error && areaOf(result) > 0.8F * area) {
            return result;
        }
    }
    return shape;
}

/// Gives a piece's new triangles the normals, UVs and colours of the old ones.
class Dresser {
  public:
    Dresser(Mesh& mesh, const Piece& piece)
        : mesh_(mesh), piece_(piece), cornersAt_(piece.shape.vertices.size()) {
        for (std::size_t corner = 0; corner < piece.indices.size(); ++corner) {
            cornersAt_[piece.shape.indices[corner]].push_back(corner);
        }
    }

    /// `coarse` shares the piece's vertices, unless the piece is small.
    void dress(const Mesh& coarse, std::vector<std::uint32_t>& indices) {
        for (std::size_t first = 0; first < coarse.indices.size(); first += 3) {
            const vec3 facing = unitOr(coarse.areaNormal(first), vec3(0));
            if (facing == vec3(0)) {
                continue;
            }
            std::array<vec3, 3> points{};
            for (std::size_t corner = 0; corner < 3; ++corner) {
                points[corner] = coarse.vertices[coarse.indices[first + corner]].position;
            }
            const std::vector<std::size_t> nearby = cornersNear(coarse, first);
            const std::size_t model = likest(nearby, points, facing);
            const float uvSpan = std::max(
                glm::distance(extended(model, points[0]).uv, extended(model, points[1]).uv),
                glm::distance(extended(model, points[0]).uv, extended(model, points[2]).uv));
            for (const vec3 point : points) {
                MeshVertex wanted = extended(model, point);
                wanted.normal = facing;
                indices.push_back(vertexLike(wanted, nearby, 0.25F * uvSpan));
            }
        }
    }

  private:
    const MeshVertex& old(std::size_t corner) const {
        return mesh_.vertices[piece_.indices[corner]];
    }

    std::vector<std::size_t> cornersNear(const Mesh& coarse, std::size_t first) const {
        std::vector<std::size_t> corners;
        if (piece_.shape.triangleCount() <= kSmallPiece) {
            corners.resize(piece_.indices.size());
            std::iota(corners.begin(), corners.end(), 0);
            return corners;
        }
        for (std::size_t corner = first; corner < first + 3; ++corner) {
            const std::vector<std::size_t>& at = cornersAt_[coarse.indices[corner]];
            corners.insert(corners.end(), at.begin(), at.end());
        }
        return corners;
    }

    /// The old triangle that faces most nearly the same way, and of those the nearest.
    std::size_t likest(const std::vector<std::size_t>& corners, const std::array<vec3, 3>& points,
                       vec3 facing) const {
        const vec3 centre = (points[0] + points[1] + points[2]) / 3.0F;
        const float reach = glm::distance(points[0], centre) + glm::distance(points[1], centre);
        std::size_t best = 0;
        float bestScore = -1e30F;
        for (const std::size_t corner : corners) {
            const std::size_t first = corner - corner % 3;
            const vec3 middle =
                (old(first).position + old(first + 1).position + old(first + 2).position) / 3.0F;
            const float score = glm::dot(unitOr(piece_.shape.areaNormal(first), -facing), facing) -
                                0.2F * glm::distance(middle, centre) / reach;
            if (score > bestScore) {
                bestScore = score;
                best = first;
            }
        }
        return best;
    }

    /// A vertex at `point` whose UV continues an old triangle's, with its nearest corner's colour.
    MeshVertex extended(std::size_t first, vec3 point) const {
        MeshVertex vertex = old(first);
        for (const std::size_t corner : {first + 1, first + 2}) {
            if (glm::distance(old(corner).position, point) <
                glm::distance(vertex.position, point)) {
                vertex = old(corner);
            }
        }
        const vec3 along = old(first + 1).position - old(first).position;
        const vec3 across = old(first + 2).position - old(first).position;
        const vec3 normal = glm::cross(along, across);
        if (const float squared = glm::dot(normal, normal); squared > 1e-24F) {
            const vec3 offset = point - vertex.position;
            vertex.uv += (old(first + 1).uv - old(first).uv) *
                             (glm::dot(glm::cross(offset, across), normal) / squared) +
                         (old(first + 2).uv - old(first).uv) *
                             (glm::dot(glm::cross(along, offset), normal) / squared);
        }
        vertex.position = point;
        return vertex;
    }

    std::uint32_t vertexLike(const MeshVertex& wanted, const std::vector<std::size_t>& corners,
                             float uvTolerance) {
        constexpr float kSamePlace = 0.001F;  // metres
        float bestCosine = 0.65F;
        std::optional<std::uint32_t> best;
        const auto consider = [&](std::uint32_t index) {
            const MeshVertex& vertex = mesh_.vertices[index];
            const float cosine = glm::dot(vertex.normal, wanted.normal);
            if (cosine > bestCosine && glm::distance(vertex.uv, wanted.uv) <= uvTolerance &&
                glm::distance(vertex.position, wanted.position) < kSamePlace) {
                bestCosine = cosine;
                best = index;
            }
        };
        for (const std::size_t corner : corners) {
            consider(piece_.indices[corner]);
        }
        // The other half of a quad has usually just been dressed.
        const auto count = static_cast<std::uint32_t>(mesh_.vertices.size());
        for (std::uint32_t index = count - std::min(count, 8U); index < count; ++index) {
            consider(index);
        }
        return best ? *best : mesh_.addVertex(wanted);
    }

    Mesh& mesh_;
    const Piece& piece_;
    std::vector<std::vector<std::size_t>> cornersAt_;
};

}  // namespace

std::vector<std::uint32_t> simplify(Mesh& mesh, float error) {
    constexpr std::size_t kBoxTriangles = 12;
    std::vector<std::uint32_t> indices;
    for (const Piece& piece : piecesOf(mesh)) {
        if (piece.shape.vertices.size() < 3 || isNegligible(piece.shape, error)) {
            continue;
        }
        const std::size_t count = piece.shape.triangleCount();
        std::optional<Mesh> coarse = count >= kBoxTriangles && count <= kSmallPiece
                                         ? asBox(piece.shape, error)
                                         : std::nullopt;
        if (!coarse) {
            coarse = collapsed(piece.shape, error);
        }
        if (coarse->triangleCount() < count) {
            Dresser(mesh, piece).dress(*coarse, indices);
        } else {
            indices.insert(indices.end(), piece.indices.begin(), piece.indices.end());
        }
    }
    return indices;
}

}  // namespace salt::inline kit::geometry
