#include "runtime/engine/assets/mesh.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <tuple>

#include "common/cache/model/sway.hpp"

namespace salt::inline engine::assets {
namespace {

constexpr int kTangentAttribute = 13;

struct Deformation {
    std::array<std::uint16_t, 4> joints{};  ///< a shader reads these and the next as three ints
    std::int32_t firstMorph = 0;
    vec4 weights{1, 0, 0, 0};
};

/// With its material's transform applied to its UVs, which spares the shaders that.
Buffer<Vertex> verticesOf(const Primitive& primitive, const Material& material) {
    const UvTransform move = material.imported ? material.imported->uvTransform : UvTransform();
    if (move.offset == vec2(0) && move.rotation == 0 && move.scale == vec2(1)) {
        return primitive.vertices;
    }
    std::vector<Vertex> vertices(primitive.vertices.begin(), primitive.vertices.end());
    for (Vertex& vertex : vertices) {
        vertex.uv = move(vertex.uv);
    }
    return vertices;
}

/// With room for the strongest wind of shaders/render/wind.glsl.
Bounds swayingBounds(const Primitive& primitive) {
    constexpr vec3 kSwayRoom(1.6F, 0.5F, 1.6F);
    Bounds bounds;
    for (const Vertex& vertex : primitive.vertices) {
        const vec3 room = kSwayRoom * swayMetres(vertex.paint[3]);
        bounds.add({vertex.position - room, vertex.position + room});
    }
    return bounds;
}

template <typename T>
void write(const device::Buffer& buffer, std::size_t first, const Buffer<T>& items) {
    buffer.write(first * sizeof(T), items.data(), items.size_bytes());
}

/// The harmonic mean, so that a wall that is half ribs counts as ribbed.
template <typename PositionOf>
float measureFaces(std::span<const std::uint32_t> indices, PositionOf positionOf) {
    float areas = 0;
    float lengths = 0;
    for (std::size_t at = 0; at + 2 < indices.size(); at += 3) {
        const vec3 corner = positionOf(indices[at]);
        const vec3 a = positionOf(indices[at + 1]) - corner;
        const vec3 b = positionOf(indices[at + 2]) - corner;
        areas += glm::length(glm::cross(a, b));
        lengths += std::sqrt(std::max({glm::dot(a, a), glm::dot(b, b), glm::dot(a - b, a - b)}));
    }
    return lengths > 0 ? areas / lengths : 0;
}

}  // namespace

/// Kept triangles are measured when they are first seen, which spares the start most of them.
float Mesh::Part::faceWidthOf(const Detail& detail) const {
    if (detail.faceWidth < 0) {
        detail.faceWidth = measureFaces({detail.indices, detail.indexCount},
                                        [&](std::uint32_t vertex) { return positions[vertex]; });
    }
    return detail.faceWidth;
}

const Mesh::Detail& Mesh::Part::detailWithin(float error) const {
    std::size_t chosen = 0;
    while (chosen + 1 < details.size() && details[chosen + 1].error <= error) {
        ++chosen;
    }
    return details[chosen];
}

Mesh::Mesh(const Model& model, bool keepsTriangles) {
    std::uint32_t vertexCount = 0;
    std::uint32_t indexCount = 0;
    std::vector<Source> sources;
    std::vector<std::size_t> counts;
    std::map<std::tuple<const void*, const void*, std::size_t, std::size_t>, std::uint32_t>
        firstVertices;
    std::map<std::pair<const std::uint32_t*, std::size_t>, std::uint32_t> firstIndices;
    std::map<std::uint32_t, float> faceWidths;
    std::map<std::uint32_t, Bounds> swaying;
    for (std::size_t node = 0; node < model.nodes.size(); ++node) {
        for (const Primitive& primitive : model.nodes[node].primitives) {
            const bool isRigid = primitive.bones.empty() && primitive.influences.empty() &&
                                 primitive.targets.empty();
            const auto [first, isNew] =
                firstVertices.try_emplace({primitive.vertices.data(), primitive.tangents.data(),
                                           primitive.material, isRigid ? 0 : parts_.size() + 1},
                                          vertexCount);
            if (isNew) {
                sources.push_back({&primitive, parts_.size()});
                vertexCount += static_cast<std::uint32_t>(primitive.vertices.size());
            }
            Part& part = parts_.emplace_back(Part{node, primitive.material, primitive.castsShadow,
                                                  primitive.paintable, !primitive.bones.empty(),
                                                  primitive.bounds, first->second});
            if (model.materials[primitive.material].sway) {
                const auto [known, added] = swaying.try_emplace(first->second);
                part.bounds = known->second = added ? swayingBounds(primitive) : known->second;
            }
            const auto addDetail = [&](const Buffer<std::uint32_t>& indices, float error) {
                const auto count = static_cast<std::uint32_t>(indices.size());
                const auto [known, added] =
                    firstIndices.try_emplace({indices.data(), count}, indexCount);
                part.details.push_back({known->second, count, error});
                indexCount += added ? count : 0;
                if (keepsTriangles) {
                    part.details.back().indices = indices.data();
                    kept_.insert(indices.owner());
                    return;
                }
                float& width = faceWidths[known->second];
                width = !added ? width
                               : measureFaces({indices.data(), count}, [&](std::uint32_t vertex) {
                                     return primitive.vertices[vertex].position;
                                 });
                part.details.back().faceWidth = width;
            };
            if (keepsTriangles) {
                counts.push_back(primitive.vertices.size());
                part.bones = primitive.bones;
                kept_.insert(primitive.bones.owner());
            }
            addDetail(primitive.indices, 0);
            for (const Lod& lod : primitive.lods) {
                addDetail(lod.indices, lod.error);
            }
        }
    }

    const bool skinned = std::ranges::any_of(parts_, &Part::skinned);
    const Bytes noBones(skinned ? vertexCount : 1);
    vertices_ = device::Buffer(vertexCount * sizeof(Vertex));
    indices_ = device::Buffer(indexCount * sizeof(std::uint32_t), device::Buffer::Holds::Indices);
    bones_ = device::Buffer(noBones.size());
    bones_.write(0, noBones.data(), noBones.size());
    for (const auto& [list, first] : firstIndices) {
        indices_.write(first * sizeof(std::uint32_t), list.first,
                       list.second * sizeof(std::uint32_t));
    }
    for (const auto& [source, index] : sources) {
        const Part& part = parts_[index];
        write(vertices_, part.firstVertex, verticesOf(*source, model.materials[part.material]));
        if (part.skinned) {
            write(bones_, part.firstVertex, source->bones);
        }
    }
    if (keepsTriangles) {
        keepPositions(sources, vertexCount);
        for (std::size_t part = 0; part < parts_.size(); ++part) {
            parts_[part].positions =
                std::span(positions_).subspan(parts_[part].firstVertex, counts[part]);
        }
    }
    describeVertices(skinned);
    addTangents(sources, vertexCount);
    addDeformation(sources);
}

void Mesh::keepPositions(std::span<const Source> sources, std::size_t vertexCount) {
    positions_.resize(vertexCount + 1);
    for (const auto& [source, part] : sources) {
        std::ranges::transform(source->vertices, positions_.begin() + parts_[part].firstVertex,
                               &Vertex::position);
    }
}

void Mesh::addTangents(std::span<const Source> sources, std::size_t vertexCount) {
    const bool any = std::ranges::any_of(
        sources, [](const Source& each) { return !each.primitive->tangents.empty(); });
    std::vector<vec4> tangents(any ? vertexCount : 1, vec4(0));
    for (const auto& [source, part] : sources.first(any ? sources.size() : 0)) {
        std::ranges::copy(source->tangents, tangents.begin() + parts_[part].firstVertex);
    }
    tangents_ = device::Buffer(tangents.size() * sizeof(vec4));
    write<vec4>(tangents_, 0, std::move(tangents));
    layout_.feed(kTangentAttribute, tangents_, sizeof(vec4),
                 any ? device::Step::Vertex : device::Step::Never, {{4, device::Number::Float}});
}

void Mesh::addDeformation(std::span<const Source> sources) {
    const bool any = std::ranges::any_of(sources, [](const Source& each) {
        return !each.primitive->influences.empty() || !each.primitive->targets.empty();
    });
    std::vector<Deformation> vertices(any ? 0 : 1);
    std::vector<vec4> offsets;
    for (std::size_t index = 0; any && index < sources.size(); ++index) {
        const Primitive& source = *sources[index].primitive;
        Part& part = parts_[sources[index].part];
        part.morphReaches.assign(source.targets.size(), vec3(0));
        for (std::size_t vertex = 0; vertex < source.vertices.size(); ++vertex) {
            const bool hasJoints = !source.influences.empty();
            const Influence influence = hasJoints ? source.influences[vertex] : Influence();
            vertices.push_back(
                {influence.joints, static_cast<std::int32_t>(offsets.size()), influence.weights});
            for (int slot = 0; hasJoints && slot < 4; ++slot) {
                if (influence.weights[slot] > 0) {
                    part.jointBounds[influence.joints[slot]].add(source.vertices[vertex].position);
                }
            }
            for (std::size_t target = 0; target < source.targets.size(); ++target) {
                const auto& [positions, normals] = source.targets[target];
                offsets.emplace_back(positions[vertex], 0);
                offsets.emplace_back(normals.empty() ? vec3(0) : normals[vertex], 0);
                vec3& reach = part.morphReaches[target];
                reach = glm::max(reach, glm::abs(positions[vertex]));
            }
        }
    }
    morphs_ = device::Table(device::Format::Rgba32F, offsets.data(), offsets.size() * sizeof(vec4));
    deformation_ = device::Buffer(vertices.size() * sizeof(Deformation));
    write<Deformation>(deformation_, 0, std::move(vertices));
    layout_.feed(kTangentAttribute + 1, deformation_, sizeof(Deformation),
                 any ? device::Step::Vertex : device::Step::Never,
                 {{3, device::Number::Int, offsetof(Deformation, joints)},
                  {4, device::Number::Float, offsetof(Deformation, weights)}});
}

void Mesh::describeVertices(bool skinned) {
    using device::Number;
    using device::Step;
    layout_.setIndices(indices_);
    layout_.feed(0, vertices_, sizeof(Vertex), Step::Vertex,
                 {{4, Number::Float, 0},
                  {4, Number::Float, sizeof(vec4)},
                  {4, Number::UnitByte, offsetof(Vertex, colour)},
                  {4, Number::UnitByte, offsetof(Vertex, paint)}});
    // With no skin, every vertex reads the one zero that stands for "no bone".
    layout_.feed(kFirstFreeAttribute - 1, bones_, 1, skinned ? Step::Vertex : Step::Never,
                 {{1, Number::Byte}});
}

}  // namespace salt::inline engine::assets
