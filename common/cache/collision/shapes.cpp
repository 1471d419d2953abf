#include "common/cache/collision/shapes.hpp"

#include <algorithm>
#include <bit>
#include <glm/matrix.hpp>
#include <numeric>
#include <tuple>

#include "common/core/error.hpp"

namespace salt::inline cache {
namespace {

constexpr float kThinnest = 0.001F;  // metres: a solid's transform must have an inverse
constexpr std::uint32_t kUnused = UINT32_MAX;

struct Sortable {
    vec3 middle;
    std::uint32_t triangle;
};

void measure(ColliderMesh& mesh, std::size_t run, std::uint32_t first, std::uint32_t count) {
    Bounds& bounds = mesh.runs[run];
    if (count <= ColliderMesh::kLeaf) {
        for (std::uint32_t corner = 3 * first; corner < 3 * (first + count); ++corner) {
            bounds.add(mesh.positions[mesh.indices[corner]]);
        }
        return;
    }
    measure(mesh, 2 * run, first, count / 2);
    measure(mesh, 2 * run + 1, first + count / 2, count - count / 2);
    bounds.add(mesh.runs[2 * run]);
    bounds.add(mesh.runs[2 * run + 1]);
}

/// No two compare equal and the leaves are sorted, so every standard library gives one order.
void sortIntoRuns(std::span<Sortable> run) {
    if (run.size() <= ColliderMesh::kLeaf) {
        std::ranges::sort(run, {}, &Sortable::triangle);
        return;
    }
    Bounds bounds;
    for (const Sortable& item : run) {
        bounds.add(item.middle);
    }
    const vec3 size = bounds.size();
    const int level = size.x >= size.z ? 0 : 2;
    const int axis = size.y > size[level] ? 1 : level;
    const std::size_t half = run.size() / 2;
    std::ranges::nth_element(
        run, run.begin() + static_cast<std::ptrdiff_t>(half), {},
        [axis](const Sortable& item) { return std::pair(item.middle[axis], item.triangle); });
    sortIntoRuns(run.first(half));
    sortIntoRuns(run.subspan(half));
}

/// For each position, the first that equals it.
std::vector<std::uint32_t> firstEquals(std::span<const vec3> positions) {
    std::vector<std::uint32_t> order(positions.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {}, [&](std::uint32_t i) {
        return std::tuple(positions[i].x, positions[i].y, positions[i].z, i);
    });
    std::vector<std::uint32_t> first(positions.size());
    for (std::size_t i = 0; i < order.size(); ++i) {
        const bool repeats = i > 0 && positions[order[i]] == positions[order[i - 1]];
        first[order[i]] = repeats ? first[order[i - 1]] : order[i];
    }
    return first;
}

std::shared_ptr<const ColliderMesh> solidMesh(ShapeKind kind) {
    // Bit 0 of a corner's number is X, bit 1 is Y and bit 2 is Z.
    const auto cornersOf = [](std::vector<std::uint32_t> indices) {
        std::vector<vec3> corners;
        corners.reserve(8);
        for (int corner = 0; corner < 8; ++corner) {
            corners.push_back(vec3(corner & 1, corner >> 1 & 1, corner >> 2) - 0.5F);
        }
        return std::make_shared<const ColliderMesh>(std::move(corners), std::move(indices));
    };
    static const auto cube = cornersOf({0, 4, 6, 0, 6, 2, 0, 2, 3, 0, 3, 1, 0, 1, 5, 0, 5, 4,
                                        1, 3, 7, 1, 7, 5, 4, 5, 7, 4, 7, 6, 2, 6, 7, 2, 7, 3});
    static const auto wedge =
        cornersOf({0, 2, 3, 0, 3, 1, 0, 1, 5, 0, 5, 4, 2, 4, 5, 2, 5, 3, 0, 4, 2, 1, 3, 5});
    return kind == ShapeKind::Box ? cube : wedge;
}

// A child process must not find another thread making them.
[[maybe_unused]] const bool kSolidsAreMade = solidMesh(ShapeKind::Box) != nullptr;

mat4 fromUnitCube(const Bounds& box) {
    return translation(box.centre()) * scaling(glm::max(box.size(), kThinnest));
}

bool keepsAxes(const mat4& transform) {
    constexpr float kRounding = 1e-6F;
    for (int column = 0; column < 3; ++column) {
        const vec3 axis = glm::abs(vec3(transform[column]));
        const float longest = std::max({axis.x, axis.y, axis.z});
        if (axis.x + axis.y + axis.z - longest > kRounding * longest) {
            return false;
        }
    }
    return true;
}

bool isFinite(vec3 point) {
    return glm::all(glm::lessThan(glm::abs(point), vec3(1e30F)));
}

}  // namespace

ColliderMesh::ColliderMesh(std::vector<vec3> points, std::vector<std::uint32_t> corners)
    : positions(std::move(points)),
      indices(std::move(corners)),
      runs(2 * std::bit_ceil(std::size_t{(size() + kLeaf - 1) / kLeaf})) {
    measure(*this, 1, 0, size());
}

Triangle ColliderShape::triangle(std::uint32_t index) const {
    const auto corner = [&](std::size_t which) {
        return transformPoint(transform,
                              mesh->positions[mesh->indices[std::size_t{3} * index + which]]);
    };
    return {corner(0), corner(mirrored ? 2 : 1), corner(mirrored ? 1 : 2)};
}

bool ColliderShape::contains(vec3 point) const {
    if (kind == ShapeKind::Triangles) {
        return false;
    }
    const vec3 own = transformPoint(inverse, point);
    return glm::all(glm::lessThan(glm::abs(own), vec3(0.5F))) &&
           (kind == ShapeKind::Box || own.y + own.z < 0);
}

std::shared_ptr<const ColliderShape> makeShape(ShapeKind kind,
                                               std::shared_ptr<const ColliderMesh> mesh,
                                               const mat4& transform) {
    const glm::dmat4 precise(transform);
    const mat4 inverse(glm::inverse(precise));
    for (int column = 0; column < 4; ++column) {
        if (!isFinite(inverse[column])) {
            return nullptr;
        }
    }
    return std::make_shared<const ColliderShape>(
        ColliderShape{kind, kind == ShapeKind::Triangles ? std::move(mesh) : solidMesh(kind),
                      transform, inverse, glm::determinant(precise) < 0});
}

Collider placedShape(ShapeKind kind, std::shared_ptr<const ColliderMesh> mesh,
                     const mat4& transform, SurfaceType surface) {
    const auto source = kind == ShapeKind::Triangles ? std::move(mesh) : solidMesh(kind);
    Collider collider{.surface = surface, .shape = makeShape(kind, source, transform)};
    if (!collider.shape) {
        // It is squashed flat, so its triangles are all that there is of it.
        std::vector<vec3> flat = source->positions;
        for (vec3& position : flat) {
            position = transformPoint(transform, position);
        }
        collider = meshCollider(flat, source->indices, surface);
        if (collider.box.empty()) {
            collider.box.add(vec3(transform[3]));
        }
        return collider;
    }
    for (const std::uint32_t index : source->indices) {
        collider.box.add(transformPoint(transform, source->positions[index]));
    }
    return collider;
}

Collider turnedBox(const Bounds& box, const mat4& transform, SurfaceType surface) {
    if (keepsAxes(transform)) {
        return {transformBounds(transform, box), surface};
    }
    return placedShape(ShapeKind::Box, nullptr, transform * fromUnitCube(box), surface);
}

Collider slopeCollider(const Bounds& box, const mat4& transform, SurfaceType surface) {
    return placedShape(ShapeKind::Slope, nullptr, transform * fromUnitCube(box), surface);
}

Collider meshCollider(std::span<const vec3> positions, std::span<const std::uint32_t> indices,
                      SurfaceType surface) {
    if (indices.size() / 3 > kMostColliderTriangles) {
        fail("a collider has {} triangles, and the limit is {}", indices.size() / 3,
             kMostColliderTriangles);
    }
    if (!std::ranges::all_of(positions, isFinite)) {
        fail("a corner of a collider is not a finite point");
    }
    std::vector<Sortable> kept;
    for (std::uint32_t corner = 0; corner + 2 < indices.size(); corner += 3) {
        const vec3 a = positions[indices[corner]];
        const vec3 b = positions[indices[corner + 1]];
        const vec3 c = positions[indices[corner + 2]];
        if (glm::cross(b - a, c - a) != vec3(0)) {
            kept.push_back({glm::min(a, glm::min(b, c)) + glm::max(a, glm::max(b, c)), corner});
        }
    }
    if (kept.empty()) {
        return {.surface = surface};
    }
    sortIntoRuns(kept);

    const std::vector<std::uint32_t> first = firstEquals(positions);
    std::vector<std::uint32_t> renumbered(positions.size(), kUnused);
    std::vector<vec3> points;
    std::vector<std::uint32_t> corners;
    corners.reserve(3 * kept.size());
    for (const Sortable& item : kept) {
        for (const std::uint32_t index : indices.subspan(item.triangle, 3)) {
            std::uint32_t& number = renumbered[first[index]];
            if (number == kUnused) {
                number = static_cast<std::uint32_t>(points.size());
                points.push_back(positions[first[index]]);
            }
            corners.push_back(number);
        }
    }
    return placedShape(ShapeKind::Triangles,
                       std::make_shared<const ColliderMesh>(std::move(points), std::move(corners)),
                       mat4(1), surface);
}

Collider transformed(const Collider& collider, const mat4& transform) {
    const ColliderShape* shape = collider.shape.get();
    Collider moved = shape == nullptr ? turnedBox(collider.box, transform, collider.surface)
                                      : placedShape(shape->kind, shape->mesh,
                                                    transform * shape->transform, collider.surface);
    if (moved.shape && moved.shape->kind == ShapeKind::Box && keepsAxes(moved.shape->transform)) {
        moved.shape = nullptr;
    }
    moved.owner = collider.owner;
    return moved;
}

std::vector<Triangle> trianglesOf(const Collider& collider) {
    std::vector<Triangle> triangles;
    if (!collider.shape) {
        const auto cube = solidMesh(ShapeKind::Box);
        triangles.resize(cube->size());
        for (std::size_t corner = 0; corner < cube->indices.size(); ++corner) {
            const auto high = glm::greaterThan(cube->positions[cube->indices[corner]], vec3(0));
            triangles[corner / 3][corner % 3] = glm::mix(collider.box.min, collider.box.max, high);
        }
        return triangles;
    }
    requireTriangles(collider);
    triangles.reserve(collider.shape->mesh->size());
    for (std::uint32_t index = 0; index < collider.shape->mesh->size(); ++index) {
        triangles.push_back(collider.shape->triangle(index));
    }
    return triangles;
}

void requireTriangles(const Collider& collider) {
    if (collider.shape && !collider.shape->mesh) {
        fail("the level was read without the triangles of its colliders");
    }
}

}  // namespace salt::inline cache
