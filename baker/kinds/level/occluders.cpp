#include "baker/kinds/level/occluders.hpp"

#include <algorithm>
#include <array>
#include <map>

#include "baker/kinds/level/boxes.hpp"

namespace salt::kinds::level {
namespace {

constexpr float kLeastArea = 9;  // square metres, of the largest face
// Metres.
constexpr float kThickestWall = 0.45F;
constexpr float kSkinDepth = 0.1F;  // how far ribs and dents may lie inside a collider
constexpr float kSampleSpacing = 0.35F;
constexpr float kMostSamples = 128;  // along a side
constexpr std::size_t kMostOccluders = 512;

using Triangle = std::array<vec3, 3>;

float largestFace(vec3 size) {
    return std::max({size.x * size.y, size.y * size.z, size.z * size.x});
}

/// Those of the root node, since any other may move.
std::vector<Triangle> opaqueTriangles(const Shape& shape, const Bounds& region) {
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
                triangle[corner] = transformPoint(shape.nodeTransforms.front(), vertex.position);
                reach.add(triangle[corner]);
            }
            if (overlaps(grown(reach, vec3(kSkinDepth)), region)) {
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

/// A wall becomes its middle plane. A block loses its skin at the sides, but keeps its height, so
/// that a pile has no cracks.
std::vector<Bounds> opaqueBoxes(const Shape& shape) {
    std::vector<Bounds> boxes;
    for (const Collider& collider : shape.model.colliders) {
        const Bounds& box = collider.box;
        const vec3 size = box.size();
        if (largestFace(size) < kLeastArea) {
            continue;
        }
        const std::vector<Triangle> triangles = opaqueTriangles(shape, box);
        const auto covered = [&](int axis) { return isCovered(triangles, box, axis); };
        const int thinnest = size.x <= std::min(size.y, size.z) ? 0 : size.y <= size.z ? 1 : 2;
        if (size[thinnest] <= kThickestWall && covered(thinnest)) {
            Bounds& plane = boxes.emplace_back(box);
            plane.min[thinnest] = plane.max[thinnest] = box.centre()[thinnest];
        } else if (size[thinnest] > kThickestWall && covered(0) && covered(1) && covered(2)) {
            boxes.push_back(grown(box, {-kSkinDepth, 0, -kSkinDepth}));
        }
    }
    return boxes;
}

}  // namespace

std::vector<Occluder> findOccluders(const std::vector<Copy>& copies) {
    std::map<std::string, std::vector<Bounds>> byMesh;
    std::vector<Occluder> occluders;
    for (const Copy& copy : copies) {
        const Value& place = *copy.place;
        if (copy.is("afloat") || copy.posed || place["pitch"].number() != 0 ||
            place["roll"].number() != 0 || copy.shape->model.nodes.empty()) {
            continue;
        }
        const auto [known, isNew] = byMesh.try_emplace(copy.mesh);
        if (isNew) {
            known->second = opaqueBoxes(*copy.shape);
        }
        for (const Bounds& box : known->second) {
            occluders.push_back({transformPoint(copy.transform, box.centre()),
                                 box.size() * glm::abs(copy.stretch()) * place["scale"].number(),
                                 copy.yaw});
        }
    }
    std::ranges::stable_sort(occluders, {},
                             [](const Occluder& occluder) { return -largestFace(occluder.size); });
    occluders.resize(std::min(occluders.size(), kMostOccluders));
    return occluders;
}

}  // namespace salt::kinds::level
