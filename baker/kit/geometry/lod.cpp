#include "baker/kit/geometry/lod.hpp"

#include <meshoptimizer.h>

#include <glm/matrix.hpp>
#include <span>

#include "baker/kit/geometry/triangle_order.hpp"
#include "common/image/colour.hpp"

namespace salt::inline kit::geometry {
namespace {

/// A level is kept if it has at most this share of the triangles of the one before.
constexpr double kWorthKeeping = 0.85;

using Indices = std::vector<std::uint32_t>;

template <typename T>
void applyRemap(std::vector<T>& items, const Indices& remap, std::size_t count) {
    if (!items.empty()) {
        meshopt_remapVertexBuffer(items.data(), items.data(), items.size(), sizeof(T),
                                  remap.data());
        items.resize(count);
    }
}

}  // namespace

const Buffer<std::uint32_t>& indicesWithin(const Primitive& primitive, float error) {
    const Buffer<std::uint32_t>* indices = &primitive.indices;
    for (const Lod& lod : primitive.lods) {
        indices = lod.error <= error ? &lod.indices : indices;
    }
    return *indices;
}

void PrimitiveMerger::add(const Primitive& primitive, const mat4& transform, const vec3* paint) {
    const auto first = static_cast<std::uint32_t>(vertices_.size());
    const mat3 normalMatrix = glm::transpose(glm::inverse(mat3(transform)));
    for (Vertex vertex : primitive.vertices) {
        vertex.position = transformPoint(transform, vertex.position);
        vertex.normal = unitOr(normalMatrix * vertex.normal, vertex.normal);
        vertices_.push_back(vertex);
    }
    for (int channel = 0; channel < 3 && paint != nullptr && primitive.paintable; ++channel) {
        const std::uint8_t encoded = toByte(linearToSrgb((*paint)[channel]));
        for (std::size_t index = first; index < vertices_.size(); ++index) {
            vertices_[index].paint[channel] = encoded;
        }
    }
    bones_.insert(bones_.end(), primitive.bones.begin(), primitive.bones.end());

    const bool mirrors = glm::determinant(mat3(transform)) < 0;
    for (const vec4& tangent : primitive.tangents) {
        tangents_.emplace_back(unitOr(transformDirection(transform, tangent), tangent),
                               mirrors ? -tangent.w : tangent.w);
    }

    const std::size_t second = mirrors ? 2 : 1;
    for (std::size_t level = 0; level < levels_.size(); ++level) {
        const Buffer<std::uint32_t>& indices =
            level == 0 ? primitive.indices : indicesWithin(primitive, kAllLodErrors[level - 1]);
        for (std::size_t at = 0; at < indices.size(); at += 3) {
            levels_[level].insert(levels_[level].end(),
                                  {first + indices[at], first + indices[at + second],
                                   first + indices[at + 3 - second]});
        }
    }
}

Primitive PrimitiveMerger::merged() const {
    if (empty()) {
        return {};
    }
    Indices all;
    std::vector<std::size_t> kept;
    for (std::size_t level = 0; level < levels_.size(); ++level) {
        if (kept.empty() || static_cast<double>(levels_[level].size()) <
                                kWorthKeeping * static_cast<double>(levels_[kept.back()].size())) {
            kept.push_back(level);
            all.insert(all.end(), levels_[level].begin(), levels_[level].end());
        }
    }

    std::vector<Vertex> vertices = vertices_;
    std::vector<std::uint8_t> bones = bones_;
    std::vector<vec4> tangents = tangents_;
    Indices remap(vertices.size());
    const auto renumber = [&](std::size_t count) {
        meshopt_remapIndexBuffer(all.data(), all.data(), all.size(), remap.data());
        applyRemap(vertices, remap, count);
        applyRemap(bones, remap, count);
        applyRemap(tangents, remap, count);
    };
    std::vector<meshopt_Stream> streams = {{vertices.data(), sizeof(Vertex), sizeof(Vertex)}};
    if (!bones.empty()) {
        streams.push_back({bones.data(), 1, 1});
    }
    if (!tangents.empty()) {
        streams.push_back({tangents.data(), sizeof(vec4), sizeof(vec4)});
    }
    renumber(meshopt_generateVertexRemapMulti(remap.data(), all.data(), all.size(), vertices.size(),
                                              streams.data(), streams.size()));
    std::uint32_t* start = all.data();
    for (const std::size_t level : kept) {
        orderTriangles({start, levels_[level].size()}, vertices.size());
        start += levels_[level].size();
    }
    renumber(
        meshopt_optimizeVertexFetchRemap(remap.data(), all.data(), all.size(), vertices.size()));

    Primitive primitive;
    for (const Vertex& vertex : vertices) {
        primitive.bounds.add(vertex.position);
    }
    primitive.vertices = std::move(vertices);
    primitive.bones = std::move(bones);
    primitive.tangents = std::move(tangents);
    start = all.data();
    for (const std::size_t level : kept) {
        Indices indices(start, start + levels_[level].size());
        start += indices.size();
        if (level == 0) {
            primitive.indices = std::move(indices);
        } else {
            primitive.lods.push_back({std::move(indices), kAllLodErrors[level - 1]});
        }
    }
    return primitive;
}

}  // namespace salt::inline kit::geometry
