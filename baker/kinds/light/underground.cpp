#include "baker/kinds/light/underground.hpp"

#include "baker/kit/geometry/lod.hpp"
#include "common/cache/level/level.hpp"
#include "common/cache/model/model.hpp"

namespace salt::kinds::light {
namespace {

constexpr int kCellsASide = 256;

/// Seen from above. Doubles hold the products exactly, so no point falls between two triangles.
double sideOf(vec3 from, vec3 to, vec3 point) {
    const glm::dvec3 first = glm::dvec3(from) - glm::dvec3(point);
    const glm::dvec3 second = glm::dvec3(to) - glm::dvec3(point);
    return first.z * second.x - first.x * second.z;
}

}  // namespace

Underground::Underground(const Model& model, const Bounds& region, float error)
    : region_(region), cells_(std::size_t{kCellsASide} * kCellsASide) {
    for (const Node& node : model.nodes) {
        const NodeRole role = readNodeRole(node.extras);
        const bool mirrors = glm::determinant(mat3(node.transform)) < 0;
        for (const Primitive& primitive : node.primitives) {
            const Material& material = model.materials[primitive.material];
            if (role == NodeRole::StandIn || material.alphaMode != AlphaMode::Opaque ||
                material.doubleSided) {
                continue;
            }
            const Buffer<std::uint32_t>& indices =
                geometry::indicesWithin(primitive, error / largestScale(node.transform));
            const auto corner = [&](std::size_t at) {
                return transformPoint(node.transform, primitive.vertices[indices[at]].position);
            };
            for (std::size_t at = 0; at < indices.size(); at += 3) {
                add({corner(at), corner(at + (mirrors ? 2 : 1)), corner(at + (mirrors ? 1 : 2))});
            }
        }
    }
}

ivec2 Underground::cellOf(vec3 point) const {
    const vec3 share = glm::clamp((point - region_.min) / region_.size(), 0.0F, 1.0F);
    return glm::min(ivec2(vec2(share.x, share.z) * float{kCellsASide}), kCellsASide - 1);
}

void Underground::add(const Triangle& triangle) {
    const auto& [a, b, c] = triangle;
    const vec3 low = glm::min(a, glm::min(b, c));
    const vec3 high = glm::max(a, glm::max(b, c));
    if (sideOf(a, b, c) == 0 || low.x > region_.max.x || low.z > region_.max.z ||
        high.x < region_.min.x || high.z < region_.min.z) {
        return;
    }
    const ivec2 first = cellOf(low);
    const ivec2 last = cellOf(high);
    for (int z = first.y; z <= last.y; ++z) {
        for (int x = first.x; x <= last.x; ++x) {
            cells_[z * kCellsASide + x].push_back(static_cast<std::uint32_t>(triangles_.size()));
        }
    }
    triangles_.push_back(triangle);
}

bool Underground::holds(vec3 point) const {
    const ivec2 cell = cellOf(point);
    double lowest = 1e30;
    bool facesUp = false;
    for (const std::uint32_t index : cells_[cell.y * kCellsASide + cell.x]) {
        const auto& [a, b, c] = triangles_[index];
        const glm::dvec3 sides(sideOf(b, c, point), sideOf(c, a, point), sideOf(a, b, point));
        const double area = sides.x + sides.y + sides.z;
        if (area != 0 && sides.x * area >= 0 && sides.y * area >= 0 && sides.z * area >= 0) {
            const double height = glm::dot(sides, glm::dvec3(a.y, b.y, c.y)) / area;
            if (height > point.y && height < lowest) {
                lowest = height;
                facesUp = area > 0;
            }
        }
    }
    return facesUp;
}

}  // namespace salt::kinds::light
