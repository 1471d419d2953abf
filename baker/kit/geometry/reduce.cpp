#include "baker/kit/geometry/reduce.hpp"

#include <meshoptimizer.h>

#include <algorithm>
#include <array>
#include <numeric>

#include "baker/kit/geometry/lod.hpp"
#include "baker/kit/geometry/triangle_order.hpp"
#include "common/math/random.hpp"

// meshoptimizer keeps a seam closed where two vertices share a place, but will not move a place
// that has more, as every corner of a faceted mesh does. So it is shown wedges: vertices that
// differ only in their normals count as one, and each new corner takes the normal that suits it.
namespace salt::inline kit::geometry {
namespace {

using Indices = std::vector<std::uint32_t>;

constexpr std::uint32_t kNone = ~0U;
/// Of a wedge's vertices, or of a place's wedges; the tip of a cone may have thousands.
constexpr int kMostCandidates = 32;

/// The members of each class, as linked lists.
struct Members {
    Indices first;
    Indices next;

    Members(const VertexClasses& classes, std::size_t size)
        : first(classes.count(), kNone), next(size) {
        for (std::size_t member = size; member-- > 0;) {
            next[member] = std::exchange(first[classes[member]], member);
        }
    }

    template <typename Visit>
    void visit(std::uint32_t number, const Visit& action) const {
        int left = kMostCandidates;
        for (std::uint32_t at = first[number]; at != kNone && left-- > 0; at = next[at]) {
            action(at);
        }
    }
};

/// Triangles over the classes of a mesh's vertices.
struct Surface {
    Members members;
    std::vector<vec3> points;
    Indices indices;

    Surface(const VertexClasses& classes, const std::vector<vec3>& positions, const Indices& over)
        : members(classes, positions.size()) {
        for (const std::uint32_t vertex : members.first) {
            points.push_back(positions[vertex]);
        }
        indices.reserve(over.size());
        for (const std::uint32_t vertex : over) {
            indices.push_back(classes[vertex]);
        }
    }

    /// Errors are shares of its size. Returns the one that it came to.
    float collapse(std::size_t triangles, float error, unsigned options = 0) {
        float reached = 0;
        indices.resize(meshopt_simplify(indices.data(), indices.data(), indices.size(),
                                        &points[0].x, points.size(), sizeof(vec3), 3 * triangles,
                                        error, options, &reached));
        return reached;
    }
};

/// -0 and 0 are one place, but not the same bits.
void dropSignsOfZero(std::vector<vec3>& points) {
    for (vec3& point : points) {
        point += 0.0F;
    }
}

VertexClasses wedgesOf(const StreamMesh& mesh, const std::vector<vec3>& shape,
                       const Indices& pieceOfVertex = {}) {
    std::vector<float> handedness;
    for (const vec4 tangent : mesh.tangents) {
        handedness.push_back(tangent.w);
    }
    VertexClasses wedges(shape.size());
    wedges.splitBy(shape);
    wedges.splitBy(pieceOfVertex);
    wedges.splitBy(mesh.uvs);
    wedges.splitBy(mesh.colours);
    wedges.splitBy(mesh.influences);
    wedges.splitBy(handedness);
    return wedges;
}

/// For triangles over wedges, the vertices whose normals are nearest to the way that they face.
Indices cornersOf(const StreamMesh& mesh, const Members& wedges, Indices triangles) {
    for (std::size_t first = 0; first < triangles.size(); first += 3) {
        const auto at = [&](int corner) {
            return mesh.positions[wedges.first[triangles[first + corner]]];
        };
        const vec3 facing = glm::cross(at(1) - at(0), at(2) - at(0));
        for (std::uint32_t& corner : std::span(triangles).subspan(first, 3)) {
            std::uint32_t best = wedges.first[corner];
            wedges.visit(corner, [&](std::uint32_t vertex) {
                if (!mesh.normals.empty() &&
                    glm::dot(mesh.normals[vertex] - mesh.normals[best], facing) > 0) {
                    best = vertex;
                }
            });
            corner = best;
        }
    }
    return triangles;
}

/// A straight limb needs no triangles at its elbow until it bends, nor a flat wall where its
/// colour changes. So both move the points that are measured.
void showWhatVaries(const StreamMesh& mesh, std::vector<vec3>& shape) {
    constexpr float kShareOfSize = 0.1F;
    if (mesh.influences.empty() && mesh.colours.empty()) {
        return;
    }
    const float reach =
        kShareOfSize * meshopt_simplifyScale(&shape[0].x, shape.size(), sizeof(vec3));
    VertexClasses places(shape.size());
    places.splitBy(shape);
    const Members members(places, shape.size());
    std::vector<vec3> jointShifts;
    Random random(1);
    for (std::size_t vertex = 0; vertex < shape.size(); ++vertex) {
        // All the vertices of a place move alike, or its seam would part.
        const std::uint32_t leader = members.first[places[vertex]];
        vec3 shift = mesh.colours.empty() ? vec3(0) : vec3(mesh.colours[leader]);
        for (int slot = 0; slot < 4 && !mesh.influences.empty(); ++slot) {
            const Influence& influence = mesh.influences[leader];
            while (jointShifts.size() <= influence.joints[slot]) {
                jointShifts.push_back(random.inBox(vec3(-1), vec3(1)));
            }
            shift += jointShifts[influence.joints[slot]] * influence.weights[slot];
        }
        shape[vertex] += shift * reach;
    }
}

/// One mesh. A stream that only some pieces have is filled with zeros for the others.
StreamMesh joined(std::vector<StreamMesh>& pieces, Indices& pieceOfVertex) {
    StreamMesh whole;
    whole.targets.resize(pieces[0].targets.size());
    for (std::uint32_t number = 0; number < pieces.size(); ++number) {
        StreamMesh& piece = pieces[number];
        const auto start = static_cast<std::uint32_t>(pieceOfVertex.size());
        pieceOfVertex.resize(start + piece.positions.size(), number);
        for (const std::uint32_t index : std::exchange(piece.indices, {})) {
            whole.indices.push_back(start + index);
        }
        piece.tangents.clear();
        forEachStream(
            [&](auto& from, auto& to) {
                if (!from.empty()) {
                    to.resize(start);
                    to.insert(to.end(), from.begin(), from.end());
                    from.resize(1);  // enough to tell that the piece has it
                    from.shrink_to_fit();
                }
            },
            piece, whole);
    }
    forEachStream([&](auto& stream) { stream.resize(stream.empty() ? 0 : pieceOfVertex.size()); },
                  whole);
    return whole;
}

/// For each wedge, the connected patch that it lies in.
Indices islandsOf(const Surface& wedges) {
    Indices island(wedges.points.size());
    std::iota(island.begin(), island.end(), 0);
    const auto rootOf = [&](std::uint32_t wedge) {
        while (island[wedge] != wedge) {
            wedge = island[wedge] = island[island[wedge]];
        }
        return wedge;
    };
    for (std::size_t corner = 0; corner < wedges.indices.size(); ++corner) {
        const std::uint32_t root = rootOf(wedges.indices[corner - corner % 3]);
        island[rootOf(wedges.indices[corner])] = root;
    }
    for (std::uint32_t wedge = 0; wedge < island.size(); ++wedge) {
        island[wedge] = rootOf(wedge);
    }
    return island;
}

/// For each corner, the wedge that places it, and the one that says what it shows.
struct Corners {
    Indices placed;
    Indices shown;
};

/// Gives each triangle over places to the island that has most of its corners. A corner outside
/// that island shows the same as one inside.
Corners withinIslands(const Surface& places, const Indices& islands) {
    Corners corners;
    for (std::size_t first = 0; first < places.indices.size(); first += 3) {
        const std::span<const std::uint32_t> triangle = std::span(places.indices).subspan(first, 3);
        std::array<std::uint32_t, 3> best = {kNone, kNone, kNone};
        const auto consider = [&](std::uint32_t candidate) {
            std::array<std::uint32_t, 3> found = {kNone, kNone, kNone};
            for (int corner = 0; corner < 3; ++corner) {
                places.members.visit(triangle[corner], [&](std::uint32_t wedge) {
                    found[corner] = islands[wedge] == islands[candidate] ? wedge : found[corner];
                });
            }
            best =
                std::ranges::count(found, kNone) < std::ranges::count(best, kNone) ? found : best;
        };
        for (const std::uint32_t place : triangle) {
            places.members.visit(place, consider);
        }
        for (int corner = 0; corner < 3; ++corner) {
            const bool inside = best[corner] != kNone;
            corners.placed.push_back(inside ? best[corner]
                                            : places.members.first[triangle[corner]]);
            corners.shown.push_back(inside ? best[corner] : std::ranges::min(best));
        }
    }
    return corners;
}

Corners collapsedTo(const Surface& wedges, std::size_t most) {
    constexpr float kUnseenError = 0.002F;
    constexpr float kPriceOfSeams = 4;
    Surface kept = wedges;
    const float error = kept.collapse(most, 1);
    const bool fits = !kept.indices.empty() && kept.indices.size() <= 3 * most;
    if (fits && error < kUnseenError) {
        return {kept.indices, kept.indices};
    }
    VertexClasses classes(wedges.points.size());
    classes.splitBy(wedges.points);
    Surface places(classes, wedges.points, wedges.indices);
    const float freeError = places.collapse(most, 1);
    if (fits && error <= kPriceOfSeams * freeError) {
        return {kept.indices, kept.indices};
    }
    if (places.indices.size() > 3 * most) {
        const Indices tangled = places.indices;
        places.indices.resize(meshopt_simplifySloppy(
            places.indices.data(), tangled.data(), tangled.size(), &places.points[0].x,
            places.points.size(), sizeof(vec3), 3 * most, 1, nullptr));
    }
    return withinIslands(places, islandsOf(wedges));
}

}  // namespace

std::vector<Lod> levelsOfDetail(const StreamMesh& mesh, std::vector<vec3> shape) {
    constexpr double kWorthKeeping = 0.85;  // of the triangles of the level before
    // What a morph target needs cannot be seen in the shape at rest.
    if (mesh.indices.empty() || !mesh.targets.empty()) {
        return {};
    }
    dropSignsOfZero(shape);
    showWhatVaries(mesh, shape);
    Surface surface(wedgesOf(mesh, shape), shape, mesh.indices);
    const float size = meshopt_simplifyScale(&shape[0].x, shape.size(), sizeof(vec3));
    std::vector<Lod> levels;
    std::size_t fewest = mesh.indices.size();
    float spent = 0;
    for (const float error : kLodErrors) {
        if (size <= 0 || surface.indices.empty()) {
            break;
        }
        spent += size * surface.collapse(0, (error - spent) / size, meshopt_SimplifyLockBorder);
        if (static_cast<double>(surface.indices.size()) <
            kWorthKeeping * static_cast<double>(fewest)) {
            Indices indices = cornersOf(mesh, surface.members, surface.indices);
            orderTriangles(indices, shape.size());
            fewest = indices.size();
            levels.push_back({std::move(indices), error});
        }
    }
    return levels;
}

std::vector<StreamMesh> reduced(std::vector<StreamMesh> pieces, std::size_t most) {
    Indices pieceOfVertex;
    StreamMesh whole = joined(pieces, pieceOfVertex);
    dropSignsOfZero(whole.positions);
    const Surface wedges(wedgesOf(whole, whole.positions, pieceOfVertex), whole.positions,
                         std::exchange(whole.indices, {}));
    const Corners corners = collapsedTo(wedges, most);
    const Indices placed = cornersOf(whole, wedges.members, corners.placed);

    std::vector<Corners> byPiece(pieces.size());
    for (std::size_t corner = 0; corner < placed.size(); ++corner) {
        const std::uint32_t shown = wedges.members.first[corners.shown[corner]];
        byPiece[pieceOfVertex[shown]].placed.push_back(placed[corner]);
        byPiece[pieceOfVertex[shown]].shown.push_back(shown);
    }
    for (std::size_t number = 0; number < pieces.size(); ++number) {
        StreamMesh result = picked(whole, byPiece[number].placed);
        StreamMesh shown = picked(whole, byPiece[number].shown);
        result.uvs = std::move(shown.uvs);
        result.colours = std::move(shown.colours);
        forEachStream([](const auto& had, auto& has) { has.resize(had.empty() ? 0 : has.size()); },
                      pieces[number], result);
        pieces[number] = welded(result);
    }
    return pieces;
}

}  // namespace salt::inline kit::geometry
