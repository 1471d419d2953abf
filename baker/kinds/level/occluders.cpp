#include "baker/kinds/level/occluders.hpp"

#include <algorithm>
#include <array>
#include <map>

#include "baker/kinds/level/boxes.hpp"
#include "baker/kit/geometry/cell_boxes.hpp"
#include "baker/kit/geometry/collider_fit.hpp"
#include "baker/kit/geometry/contact.hpp"
#include "common/math/exact.hpp"

namespace salt::kinds::level {
namespace {

constexpr float kLeastArea = 9;  // square metres, of the largest face
// Metres.
constexpr float kThickestWall = 0.45F;
constexpr float kSkinDepth = 0.1F;  // how far ribs and dents may lie inside a collider
constexpr float kSampleSpacing = 0.1F;
constexpr float kMostSamples = 512;  // along a side
constexpr float kAskew = 1e-4F;      // radians
constexpr std::size_t kMostOccluders = 512;

/// A box along the axes of `frame`, which only turns.
struct Block {
    Bounds box;
    mat3 frame{1};
};

float largestFace(vec3 size) {
    return std::max({size.x * size.y, size.y * size.z, size.z * size.x});
}

/// Those of the root node, since any other may move; in the region's frame.
std::vector<Triangle> opaqueTriangles(const Shape& shape, const Block& region) {
    std::vector<Triangle> triangles;
    for (const Primitive& primitive : shape.model.nodes.front().primitives) {
        if (shape.model.materials[primitive.material].alphaMode != AlphaMode::Opaque) {
            continue;
        }
        for (std::size_t first = 0; first < primitive.indices.size(); first += 3) {
            Triangle triangle;
            Bounds reach;
            for (std::size_t corner = 0; corner < 3; ++corner) {
                const Vertex& vertex = primitive.vertices[primitive.indices[first + corner]];
                triangle[corner] =
                    transformPoint(shape.nodeTransforms.front(), vertex.position) * region.frame;
                reach.add(triangle[corner]);
            }
            if (overlaps(grown(reach, vec3(kSkinDepth)), region.box)) {
                triangles.push_back(triangle);
            }
        }
    }
    return triangles;
}

/// Whether every line of a grid that runs through the box along `axis` meets a triangle.
bool isCovered(const std::vector<Triangle>& triangles, const Bounds& box, int axis) {
    const auto flat = [&](vec3 point) {
        return vec2(point[(axis + 1) % 3], point[(axis + 2) % 3]);
    };
    const vec2 count =
        glm::clamp(glm::floor(flat(box.size()) / kSampleSpacing), 1.0F, kMostSamples);
    const auto inSamples = [&](vec3 point) {
        return flat(point - box.min) / flat(box.size()) * count - 0.5F;
    };
    const auto turn = [](vec2 from, vec2 to) { return from.x * to.y - from.y * to.x; };
    std::vector<bool> met(static_cast<std::size_t>(count.x * count.y));
    for (const Triangle& triangle : triangles) {
        const vec2 a = inSamples(triangle[0]);
        const vec2 b = inSamples(triangle[1]);
        const vec2 c = inSamples(triangle[2]);
        const ivec2 low(glm::clamp(glm::ceil(glm::min(a, glm::min(b, c))), vec2(0), count));
        const ivec2 high(
            glm::clamp(glm::floor(glm::max(a, glm::max(b, c))), vec2(-1), count - 1.0F));
        for (int y = low.y; y <= high.y; ++y) {
            for (int x = low.x; x <= high.x; ++x) {
                const vec2 at(x, y);
                const auto [least, most] =
                    std::minmax({turn(a - at, b - at), turn(b - at, c - at), turn(c - at, a - at)});
                if (least < most && (least >= 0 || most <= 0)) {
                    met[x + y * static_cast<int>(count.x)] = true;
                }
            }
        }
    }
    return std::ranges::count(met, false) == 0;
}

int thinnestOf(vec3 size) {
    return size.x <= std::min(size.y, size.z) ? 0 : size.y <= size.z ? 1 : 2;
}

/// Nothing if its edges are not square to each other.
std::optional<Block> blockOf(const mat4& fromUnitCube) {
    const vec3 size(glm::length(fromUnitCube[0]), glm::length(fromUnitCube[1]),
                    glm::length(fromUnitCube[2]));
    const mat3 frame(fromUnitCube * scaling(1.0F / size));
    for (int axis = 0; axis < 3; ++axis) {
        if (std::abs(glm::dot(frame[axis], frame[(axis + 1) % 3])) > kAskew) {
            return std::nullopt;
        }
    }
    const vec3 centre = vec3(fromUnitCube[3]) * frame;
    return Block{{centre - size / 2.0F, centre + size / 2.0F}, frame};
}

/// Large boxes of the cells that lie wholly inside closed triangles, so clear of every opening.
/// Across a wall there is one cell, as thin as paper.
std::vector<Bounds> coreOf(const Collider& collider) {
    constexpr float kLeastCell = 0.25F;  // metres
    constexpr int kMostCells = 24;       // along a side
    constexpr std::size_t kMostBoxes = 6;
    Bounds bounds = collider.box;
    vec3 margin(geometry::kColliderTolerance);
    if (const int thinnest = thinnestOf(bounds.size()); bounds.size()[thinnest] < 4 * kLeastCell) {
        bounds.min[thinnest] = bounds.max[thinnest] = bounds.centre()[thinnest];
        margin[thinnest] = 0.002F;
    }
    return geometry::boxesOfCells(
        bounds, glm::clamp(ivec3(bounds.size() / kLeastCell), 1, kMostCells), kMostBoxes,
        [&](const Bounds& cell) { return geometry::liesWithin(grown(cell, margin), collider); });
}

/// A wall becomes its middle plane. A block loses its skin at the sides, but keeps its height, so
/// that a pile has no cracks.
void addIfOpaque(const Shape& shape, Block block, std::vector<Block>& blocks) {
    const Bounds box = block.box;
    const vec3 size = box.size();
    if (largestFace(size) < kLeastArea) {
        return;
    }
    const std::vector<Triangle> triangles = opaqueTriangles(shape, block);
    const auto covered = [&](int axis) { return isCovered(triangles, box, axis); };
    const int thinnest = thinnestOf(size);
    if (size[thinnest] <= kThickestWall && covered(thinnest)) {
        block.box.min[thinnest] = block.box.max[thinnest] = box.centre()[thinnest];
        blocks.push_back(block);
    } else if (size[thinnest] > kThickestWall && covered(0) && covered(1) && covered(2)) {
        block.box = grown(box, {-kSkinDepth, 0, -kSkinDepth});
        blocks.push_back(block);
    }
}

void addCore(const Shape& shape, const Collider& collider, std::vector<Block>& blocks) {
    const std::vector<Triangle> triangles = opaqueTriangles(shape, {collider.box});
    for (const Bounds& box : coreOf(collider)) {
        if (largestFace(box.size()) >= kLeastArea &&
            isCovered(triangles, box, thinnestOf(box.size()))) {
            blocks.push_back({box});
        }
    }
}

std::vector<Block> opaqueBlocks(const Shape& shape) {
    std::vector<Block> blocks;
    for (const Collider& collider : shape.model.colliders) {
        if (!collider.owner.empty()) {
            continue;  // a door's
        }
        if (!collider.shape) {
            addIfOpaque(shape, {collider.box}, blocks);
        } else if (collider.shape->kind != ShapeKind::Box) {
            if (largestFace(collider.box.size()) >= kLeastArea) {
                addCore(shape, collider, blocks);
            }
        } else if (const std::optional<Block> block = blockOf(collider.shape->transform)) {
            addIfOpaque(shape, *block, blocks);
        }
    }
    return blocks;
}

/// Nothing unless it ends up as an upright box.
std::optional<Occluder> placed(const Block& block, const mat4& transform) {
    const mat4 toWorld = transform * mat4(block.frame);
    const std::optional<Block> unit = blockOf(toWorld);
    for (int up = 0; unit && up < 3; ++up) {
        const vec3 tilt = unit->frame[up];
        if (glm::length(vec2(tilt.x, tilt.z)) < kAskew) {
            const int across = (up + 2) % 3;
            const vec3 size = block.box.size() * unit->box.size();
            return Occluder{transformPoint(toWorld, block.box.centre()),
                            {size[across], size[up], size[(up + 1) % 3]},
                            exact::atan2(0.0F - unit->frame[across].z, unit->frame[across].x)};
        }
    }
    return std::nullopt;
}

}  // namespace

std::vector<Occluder> findOccluders(const std::vector<Copy>& copies) {
    std::map<std::string, std::vector<Block>> byMesh;
    std::vector<Occluder> occluders;
    for (const Copy& copy : copies) {
        if (copy.is("afloat") || copy.is("backdrop") || copy.posed ||
            copy.shape->model.nodes.empty()) {
            continue;
        }
        const auto [known, isNew] = byMesh.try_emplace(copy.mesh);
        if (isNew) {
            known->second = opaqueBlocks(*copy.shape);
        }
        for (const Block& block : known->second) {
            if (const std::optional<Occluder> occluder = placed(block, copy.transform)) {
                occluders.push_back(*occluder);
            }
        }
    }
    std::ranges::stable_sort(occluders, {},
                             [](const Occluder& occluder) { return -largestFace(occluder.size); });
    occluders.resize(std::min(occluders.size(), kMostOccluders));
    return occluders;
}

}  // namespace salt::kinds::level
