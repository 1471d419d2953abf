#include "baker/kinds/texture/shell.hpp"

#include <algorithm>
#include <cmath>

#include "common/cache/model/pose.hpp"
#include "common/math/exact.hpp"

namespace salt::kinds::texture {
namespace {

constexpr float kLeastCrease = 0.01F;  // radians

using Key = std::array<float, 6>;

Key keyOf(vec3 a, vec3 b) {
    return {a.x, a.y, a.z, b.x, b.y, b.z};
}

/// Calls `visit` with each set of corners, numbered three to a triangle, that share a key.
template <typename KeyOf, typename Visit>
void forEachGroup(const Shell& shell, const KeyOf& keyAt, const Visit& visit) {
    std::vector<std::pair<Key, std::uint32_t>> keyed;
    for (std::uint32_t corner = 0; corner < 3 * shell.triangles.size(); ++corner) {
        keyed.emplace_back(keyAt(shell.triangles[corner / 3], corner % 3), corner);
    }
    std::ranges::sort(keyed);
    std::vector<std::uint32_t> group;
    for (std::size_t at = 0; at < keyed.size(); ++at) {
        group.push_back(keyed[at].second);
        if (at + 1 == keyed.size() || keyed[at + 1].first != keyed[at].first) {
            visit(group);
            group.clear();
        }
    }
}

void addTriangles(Shell& shell, const Primitive& primitive, const mat4& place) {
    const mat3 turn = normalMatrix(place);
    const float hand =
        glm::dot(glm::cross(vec3(place[0]), vec3(place[1])), vec3(place[2])) < 0 ? -1 : 1;
    for (std::size_t first = 0; first + 2 < primitive.indices.size(); first += 3) {
        Shell::Triangle triangle{};
        for (std::size_t corner = 0; corner < 3; ++corner) {
            const std::uint32_t index = primitive.indices[first + (hand < 0 ? 2 - corner : corner)];
            const Vertex& vertex = primitive.vertices[index];
            const vec4 tangent = primitive.tangents.empty() ? vec4(0) : primitive.tangents[index];
            triangle.positions[corner] = place * vec4(vertex.position, 1);
            triangle.normals[corner] = unitOr(turn * vertex.normal, vec3(0));
            triangle.uvs[corner] = vertex.uv;
            triangle.tangents[corner] = {unitOr(place * vec4(vec3(tangent), 0), vec3(0)),
                                         tangent.w * hand};
            shell.bounds.add(triangle.positions[corner]);
        }
        const auto& [a, b, c] = triangle.positions;
        triangle.area = glm::length(glm::cross(b - a, c - a)) / 2;
        triangle.facing = unitOr(glm::cross(b - a, c - a), vec3(0));
        if (triangle.facing != vec3(0)) {
            shell.triangles.push_back(triangle);
        }
    }
}

}  // namespace

Shell::Shell(const Model& model) {
    const Model rigid = frozen(model, poseOf(model));
    const std::vector<mat4> places = restPose(rigid);
    for (std::size_t node = 0; node < rigid.nodes.size(); ++node) {
        for (const Primitive& primitive : rigid.nodes[node].primitives) {
            addTriangles(*this, primitive, places[node]);
        }
    }
}

Curvature::Curvature(const Shell& shell, float radius) : shell_(shell), radius_(radius) {
    averageBends();
    findCreases();
}

void Curvature::averageBends() {
    bends_.resize(shell_.triangles.size());
    const auto vertex = [](const Shell::Triangle& triangle, std::size_t corner) {
        return keyOf(triangle.positions[corner], triangle.normals[corner]);
    };
    forEachGroup(shell_, vertex, [&](const std::vector<std::uint32_t>& corners) {
        // The mean curvature is half the divergence of the normals, which is their outward flux.
        float flux = 0;
        float area = 0;
        for (const std::uint32_t corner : corners) {
            const Shell::Triangle& triangle = shell_.triangles[corner / 3];
            for (int side = 0; side < 3; ++side) {
                const vec3 edge =
                    triangle.positions[(side + 2) % 3] - triangle.positions[(side + 1) % 3];
                flux += glm::dot(triangle.normals[side], glm::cross(triangle.facing, edge)) / 2;
            }
            area += triangle.area;
        }
        for (const std::uint32_t corner : corners) {
            bends_[corner / 3][corner % 3] = flux / (2 * area);
        }
    });
}

void Curvature::findCreases() {
    const auto edge = [](const Shell::Triangle& triangle, std::size_t corner) {
        const vec3 from = triangle.positions[corner];
        const vec3 to = triangle.positions[(corner + 1) % 3];
        return std::min(keyOf(from, to), keyOf(to, from));
    };
    std::vector<geometry::TriangleTree::Corners> lines;
    forEachGroup(shell_, edge, [&](const std::vector<std::uint32_t>& sides) {
        if (sides.size() != 2) {
            return;
        }
        const auto normalAlong = [&](std::uint32_t side) {
            const Shell::Triangle& triangle = shell_.triangles[side / 3];
            return unitOr(triangle.normals[side % 3] + triangle.normals[(side + 1) % 3],
                          triangle.facing);
        };
        const vec3 from = shell_.triangles[sides[0] / 3].positions[sides[0] % 3];
        const vec3 to = shell_.triangles[sides[0] / 3].positions[(sides[0] + 1) % 3];
        const vec3 left = normalAlong(sides[0]);
        const vec3 right = normalAlong(sides[1]);
        const float angle = exact::atan2(
            glm::dot(glm::cross(left, right), unitOr(to - from, vec3(0))), glm::dot(left, right));
        if (std::abs(angle) > kLeastCrease) {
            creases_.push_back({from, to, unitOr(left + right, vec3(0)), angle});
            lines.push_back({from, to, to});
        }
    });
    creaseTree_ = geometry::TriangleTree(lines);
}

float Curvature::at(std::size_t triangle, vec3 weights, std::vector<std::uint32_t>& nearby) const {
    const vec3 point = blend(shell_.triangles[triangle].positions, weights);
    float sum = blend(bends_[triangle], weights) * radius_;
    creaseTree_.findNear(point, radius_, nearby);
    for (const std::uint32_t index : nearby) {
        const Crease& crease = creases_[index];
        const vec3 along = glm::normalize(crease.to - crease.from);
        const vec3 offset = (crease.from - point) / radius_;
        const float start = glm::dot(offset, along);
        const float inside = 1 - (glm::dot(offset, offset) - start * start);
        // An edge of the far side of a thin wall is not this side's.
        if (inside <= 0 || glm::dot(crease.outward, shell_.triangles[triangle].facing) < -0.1F) {
            continue;
        }
        // Of (1 - d²)² along the edge. Over a plane it comes to a third of pi.
        const auto integral = [&](float end) {
            const float t = std::clamp(end, -std::sqrt(inside), std::sqrt(inside));
            return t * (inside * inside + t * t * (t * t / 5 - 2 * inside / 3));
        };
        const float end = glm::dot(crease.to - point, along) / radius_;
        sum += crease.angle / 2 * (integral(end) - integral(start)) / (kPi / 3);
    }
    return std::clamp(sum, -1.0F, 1.0F);
}

}  // namespace salt::kinds::texture
