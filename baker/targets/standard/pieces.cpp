#include "baker/targets/standard/pieces.hpp"

#include <algorithm>
#include <map>

#include "common/image/colour.hpp"

namespace salt::targets::standard {
namespace {

constexpr std::uint32_t kUnused = 0xFFFFFFFF;

std::uint32_t paintOf(const Vertex& vertex) {
    return vertex.paint[0] << 16 | vertex.paint[1] << 8 | vertex.paint[2];
}

vec3 shadeOf(const Vertex& vertex) {
    return vec3(vertex.colour[0], vertex.colour[1], vertex.colour[2]) *
           ((1 + 3 * static_cast<float>(vertex.paint[3]) / 255) / 255);
}

/// Along growing u. Green points up the image, where v falls, and so does glTF's bitangent.
std::vector<vec4> tangentsOf(const Primitive& primitive) {
    std::vector<vec3> alongU(primitive.vertices.size(), vec3(0));
    std::vector<vec3> alongV = alongU;
    for (std::size_t first = 0; first < primitive.indices.size(); first += 3) {
        const auto corners = primitive.indices.subspan(first, 3);
        const Vertex& origin = primitive.vertices[corners[0]];
        const vec3 edge1 = primitive.vertices[corners[1]].position - origin.position;
        const vec3 edge2 = primitive.vertices[corners[2]].position - origin.position;
        const vec2 step1 = primitive.vertices[corners[1]].uv - origin.uv;
        const vec2 step2 = primitive.vertices[corners[2]].uv - origin.uv;
        const float side = glm::sign(step1.x * step2.y - step2.x * step1.y);
        for (const std::uint32_t corner : corners) {
            alongU[corner] += (edge1 * step2.y - edge2 * step1.y) * side;
            alongV[corner] += (edge2 * step1.x - edge1 * step2.x) * side;
        }
    }
    std::vector<vec4> tangents;
    for (std::size_t index = 0; index < alongU.size(); ++index) {
        const vec3 normal = primitive.vertices[index].normal;
        vec3 tangent = alongU[index] - normal * glm::dot(normal, alongU[index]);
        if (glm::length(tangent) < 1e-12F) {
            tangent = glm::cross(normal, std::abs(normal.y) < 0.9F ? vec3(0, 1, 0) : vec3(1, 0, 0));
        }
        tangents.emplace_back(glm::normalize(tangent),
                              glm::dot(glm::cross(normal, tangent), alongV[index]) > 0 ? -1 : 1);
    }
    return tangents;
}

/// What a vertex has besides its Vertex, for those that are kept.
template <typename T>
Buffer<T> chosen(const Buffer<T>& all, const std::vector<std::uint32_t>& kept) {
    std::vector<T> items;
    for (std::size_t index = 0; index < kept.size() && !all.empty(); ++index) {
        items.push_back(all[kept[index]]);
    }
    return items;
}

/// `renumbered` has an entry for each vertex, and is left as it is found: all kUnused.
Piece pieceOf(const Primitive& whole, std::vector<std::uint32_t> indices, const PieceRules& rules,
              std::vector<std::uint32_t>& renumbered) {
    std::vector<std::uint32_t> kept;
    for (std::uint32_t& index : indices) {
        if (renumbered[index] == kUnused) {
            renumbered[index] = static_cast<std::uint32_t>(kept.size());
            kept.push_back(index);
        }
        index = renumbered[index];
    }
    const vec2 origin = rules.toMap.offset;
    const UvTransform linear{.rotation = rules.toMap.rotation, .scale = rules.toMap.scale};
    const vec2 alongU = linear({1, 0});
    const vec2 alongV = linear({0, 1});
    std::vector<Vertex> vertices;
    glm::dvec3 shades(0);
    for (const std::uint32_t index : kept) {
        renumbered[index] = kUnused;
        Vertex vertex = whole.vertices[index];
        vertex.paint[3] = rules.sways ? 0 : vertex.paint[3];
        const vec3 shade = shadeOf(vertex);
        shades += shade;
        // glTF stops a vertex's colour at 1.
        const vec3 held = shade / std::max({1.0F, shade.r, shade.g, shade.b});
        vertex.colour = {toByte(held.r), toByte(held.g), toByte(held.b), vertex.colour[3]};
        vertex.paint = {};
        vertex.uv = origin + alongU * vertex.uv.x + alongV * vertex.uv.y;
        vertices.push_back(vertex);
    }
    Primitive primitive{.vertices = std::move(vertices),
                        .indices = std::move(indices),
                        .bones = chosen(whole.bones, kept),
                        .influences = chosen(whole.influences, kept)};
    if (rules.withTangents) {
        primitive.tangents = whole.tangents.empty() ? Buffer<vec4>(tangentsOf(primitive))
                                                    : chosen(whole.tangents, kept);
    }
    for (const MorphTarget& target : whole.targets) {
        primitive.targets.push_back({chosen(target.positions, kept), chosen(target.normals, kept)});
    }
    return {std::move(primitive), paintOf(whole.vertices[kept.front()]),
            shades / static_cast<double>(kept.size())};
}

}  // namespace

bool hasSeveralPaints(const Primitive& primitive) {
    return std::ranges::adjacent_find(primitive.vertices, std::not_equal_to(), paintOf) !=
           primitive.vertices.end();
}

std::vector<Piece> piecesOf(const Primitive& primitive, const PieceRules& rules) {
    std::map<std::uint32_t, std::vector<std::uint32_t>> byPaint;
    for (std::size_t first = 0; first < primitive.indices.size(); first += 3) {
        const auto corners = primitive.indices.subspan(first, 3);
        std::vector<std::uint32_t>& indices =
            byPaint[rules.byPaint ? paintOf(primitive.vertices[corners[0]]) : 0];
        indices.insert(indices.end(), corners.begin(), corners.end());
    }
    std::vector<std::uint32_t> renumbered(primitive.vertices.size(), kUnused);
    std::vector<Piece> pieces;
    pieces.reserve(byPaint.size());
    for (auto& [paint, indices] : byPaint) {
        pieces.push_back(pieceOf(primitive, std::move(indices), rules, renumbered));
    }
    return pieces;
}

}  // namespace salt::targets::standard
