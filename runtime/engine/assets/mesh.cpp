#include "runtime/engine/assets/mesh.hpp"

#include <epoxy/gl.h>

#include <algorithm>
#include <cstddef>

#include "common/cache/model/model.hpp"

namespace salt::inline engine::assets {
namespace {

template <typename T>
void allocate(GLuint buffer, std::size_t count) {
    // OpenGL refuses an empty buffer.
    glNamedBufferStorage(buffer, std::max<std::size_t>(count, 1) * sizeof(T), nullptr,
                         GL_DYNAMIC_STORAGE_BIT);
}

template <typename T>
void write(GLuint buffer, std::size_t first, const Buffer<T>& items) {
    glNamedBufferSubData(buffer, first * sizeof(T), items.size_bytes(), items.data());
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
    allocate<Vertex>(vertices_, vertexCount);
    allocate<std::uint32_t>(indices_, indexCount);
    allocate<std::uint8_t>(bones_, skinned ? vertexCount : 1);
    glClearNamedBufferData(bones_, GL_R8UI, GL_RED_INTEGER, GL_UNSIGNED_BYTE, nullptr);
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
    glVertexArrayElementBuffer(vertexArray_, indices_);
    glVertexArrayVertexBuffer(vertexArray_, 0, vertices_, 0, sizeof(Vertex));
    // With a stride of 0, every vertex reads the one zero that stands for "no bone".
    glVertexArrayVertexBuffer(vertexArray_, 1, bones_, 0, skinned ? 1 : 0);

    GLuint location = 0;
    const auto attribute = [&](GLint count, GLenum type, std::size_t offset) {
        glVertexArrayAttribFormat(vertexArray_, location, count, type, type != GL_FLOAT,
                                  static_cast<GLuint>(offset));
        glVertexArrayAttribBinding(vertexArray_, location, 0);
        glEnableVertexArrayAttrib(vertexArray_, location++);
    };
    attribute(3, GL_FLOAT, offsetof(Vertex, position));
    attribute(3, GL_FLOAT, offsetof(Vertex, normal));
    attribute(2, GL_FLOAT, offsetof(Vertex, uv));
    attribute(4, GL_UNSIGNED_BYTE, offsetof(Vertex, colour));
    attribute(4, GL_UNSIGNED_BYTE, offsetof(Vertex, paint));
    glVertexArrayAttribIFormat(vertexArray_, location, 1, GL_UNSIGNED_BYTE, 0);
    glVertexArrayAttribBinding(vertexArray_, location, 1);
    glEnableVertexArrayAttrib(vertexArray_, location);
}

}  // namespace salt::inline engine::assets
