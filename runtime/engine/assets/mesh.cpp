#include "runtime/engine/assets/mesh.hpp"

#include <algorithm>
#include <cstddef>

#include "common/cache/model/model.hpp"

namespace salt::inline engine::assets {
namespace {

template <typename T>
void write(const device::Buffer& buffer, std::size_t first, const Buffer<T>& items) {
    buffer.write(first * sizeof(T), items.data(), items.size_bytes());
}

}  // namespace

const Mesh::Detail& Mesh::Part::detailWithin(float error) const {
    std::size_t chosen = 0;
    while (chosen + 1 < details.size() && details[chosen + 1].error <= error) {
        ++chosen;
    }
    return details[chosen];
}

Mesh::Mesh(const Model& model) {
    std::uint32_t vertexCount = 0;
    std::uint32_t indexCount = 0;
    std::vector<const Primitive*> sources;
    for (std::size_t node = 0; node < model.nodes.size(); ++node) {
        for (const Primitive& primitive : model.nodes[node].primitives) {
            Part part{node,
                      primitive.material,
                      primitive.castsShadow,
                      !primitive.bones.empty(),
                      primitive.bounds,
                      vertexCount};
            const auto addDetail = [&](std::size_t count, float error) {
                part.details.push_back({indexCount, static_cast<std::uint32_t>(count), error});
                indexCount += part.details.back().indexCount;
            };
            addDetail(primitive.indices.size(), 0);
            for (const Lod& lod : primitive.lods) {
                addDetail(lod.indices.size(), lod.error);
            }
            vertexCount += static_cast<std::uint32_t>(primitive.vertices.size());
            parts_.push_back(std::move(part));
            sources.push_back(&primitive);
        }
    }

    const bool skinned =
        std::any_of(parts_.begin(), parts_.end(), [](const Part& part) { return part.skinned; });
    const Bytes noBones(skinned ? vertexCount : 1);
    vertices_ = device::Buffer(vertexCount * sizeof(Vertex));
    indices_ = device::Buffer(indexCount * sizeof(std::uint32_t), device::Buffer::Holds::Indices);
    bones_ = device::Buffer(noBones.size());
    bones_.write(0, noBones.data(), noBones.size());
    for (std::size_t index = 0; index < parts_.size(); ++index) {
        const Part& part = parts_[index];
        const Primitive& source = *sources[index];
        write(vertices_, part.firstVertex, source.vertices);
        write(indices_, part.details[0].firstIndex, source.indices);
        for (std::size_t lod = 0; lod < source.lods.size(); ++lod) {
            write(indices_, part.details[lod + 1].firstIndex, source.lods[lod].indices);
        }
        if (part.skinned) {
            write(bones_, part.firstVertex, source.bones);
        }
    }
    describeVertices(skinned);
}

void Mesh::describeVertices(bool skinned) {
    using device::Number;
    using device::Step;
    layout_.setIndices(indices_);
    layout_.feed(0, vertices_, sizeof(Vertex), Step::Vertex,
                 {{3, Number::Float, offsetof(Vertex, position)},
                  {3, Number::Float, offsetof(Vertex, normal)},
                  {2, Number::Float, offsetof(Vertex, uv)},
                  {4, Number::UnitByte, offsetof(Vertex, colour)},
                  {4, Number::UnitByte, offsetof(Vertex, paint)}});
    // With no skin, every vertex reads the one zero that stands for "no bone".
    layout_.feed(kFirstFreeAttribute - 1, bones_, 1, skinned ? Step::Vertex : Step::Never,
                 {{1, Number::Byte}});
}

}  // namespace salt::inline engine::assets
