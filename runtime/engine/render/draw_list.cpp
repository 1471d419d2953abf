#include "runtime/engine/render/draw_list.hpp"

#include <epoxy/gl.h>

#include <algorithm>
#include <tuple>

namespace salt::inline engine::render {
namespace {

constexpr GLuint kRecordBinding = 2;
constexpr GLuint kFirstRecordAttribute = 6;

auto callOf(const DrawList::Item& item) {
    return std::tuple(item.technique, item.mesh->vertexArray(), item.bank, item.doubleSided);
}

}  // namespace

void DrawList::prepare(const assets::Mesh& mesh) const {
    constexpr GLuint kAttributeBytes = sizeof(vec4);
    for (GLuint index = 0; index * kAttributeBytes < sizeof(DrawRecord); ++index) {
        const GLuint location = kFirstRecordAttribute + index;
        glVertexArrayAttribFormat(mesh.vertexArray(), location, 4, GL_FLOAT, GL_FALSE,
                                  index * kAttributeBytes);
        glVertexArrayAttribBinding(mesh.vertexArray(), location, kRecordBinding);
        glEnableVertexArrayAttrib(mesh.vertexArray(), location);
    }
    glVertexArrayVertexBuffer(mesh.vertexArray(), kRecordBinding, recordBuffer_, 0,
                              sizeof(DrawRecord));
    glVertexArrayBindingDivisor(mesh.vertexArray(), kRecordBinding, 1);
}

void DrawList::reserve(std::size_t items) {
    items_.reserve(items);
    records_.reserve(items);
    sorted_.reserve(items);
    commands_.reserve(items);
}

void DrawList::clear() {
    items_.clear();
    records_.clear();
    sorted_.clear();
    commands_.clear();
}

void DrawList::add(const Item& item, const DrawRecord& record) {
    sorted_.push_back(static_cast<std::uint32_t>(items_.size()));
    items_.push_back(item);
    records_.push_back(record);
}

void DrawList::close() {
    std::sort(sorted_.begin(), sorted_.end(), [&](std::uint32_t a, std::uint32_t b) {
        return std::tuple(callOf(items_[a]), items_[a].order, a) <
               std::tuple(callOf(items_[b]), items_[b].order, b);
    });
    for (const std::uint32_t index : sorted_) {
        const Item& item = items_[index];
        commands_.push_back(
            {item.detail.indexCount, 1, item.detail.firstIndex, item.firstVertex, index});
    }
    stream(recordBuffer_, records_.data(), records_.size() * sizeof(DrawRecord));
    stream(commandBuffer_, commands_.data(), commands_.size() * sizeof(Command));
}

void DrawList::draw(Gpu& gpu, const assets::MaterialMaps& maps, Technique technique) const {
    glBindBuffer(GL_DRAW_INDIRECT_BUFFER, commandBuffer_);
    std::size_t end = 0;
    while (end < sorted_.size()) {
        const std::size_t begin = end;
        const Item& first = items_[sorted_[begin]];
        std::uint32_t indices = 0;
        while (end < sorted_.size() && callOf(items_[sorted_[end]]) == callOf(first) &&
               indices / 3 < gpu.trianglesPerCall()) {
            indices += commands_[end++].indexCount;
        }
        if (first.technique != technique) {
            continue;
        }
        maps.bind(first.bank);
        (first.doubleSided ? glDisable : glEnable)(GL_CULL_FACE);
        glBindVertexArray(first.mesh->vertexArray());
        gpu.drawIndirect(begin * sizeof(Command), static_cast<int>(end - begin),
                         static_cast<int>(indices / 3));
    }
}

}  // namespace salt::inline engine::render
