#include "runtime/engine/device/buffer.hpp"

#include <epoxy/gl.h>

namespace salt::inline engine::device {
namespace {

GLuint create(void (*function)(GLsizei, GLuint*)) {
    GLuint name = 0;
    function(1, &name);
    return name;
}

}  // namespace

Buffer::Buffer(std::size_t bytes, Holds /*holds*/)
    : Handle(create(glCreateBuffers), [](GLuint name) { glDeleteBuffers(1, &name); }) {
    if (bytes > 0) {
        glNamedBufferStorage(name(), static_cast<GLsizeiptr>(bytes), nullptr,
                             GL_DYNAMIC_STORAGE_BIT);
    }
}

void Buffer::write(std::size_t offset, const void* data, std::size_t bytes) const {
    glNamedBufferSubData(name(), static_cast<GLintptr>(offset), static_cast<GLsizeiptr>(bytes),
                         data);
}

void Buffer::stream(const void* data, std::size_t bytes) const {
    glNamedBufferData(name(), static_cast<GLsizeiptr>(bytes), data, GL_STREAM_DRAW);
}

VertexLayout::VertexLayout()
    : Handle(create(glCreateVertexArrays), [](GLuint name) { glDeleteVertexArrays(1, &name); }) {}

void VertexLayout::setIndices(const Buffer& indices) const {
    glVertexArrayElementBuffer(name(), indices.name());
}

void VertexLayout::feed(int firstLocation, const Buffer& items, std::size_t itemBytes, Step step,
                        std::initializer_list<Attribute> attributes) const {
    const GLuint binding = firstLocation;
    glVertexArrayVertexBuffer(name(), binding, items.name(), 0,
                              step == Step::Never ? 0 : static_cast<GLsizei>(itemBytes));
    glVertexArrayBindingDivisor(name(), binding, step == Step::Instance ? 1 : 0);
    GLuint location = firstLocation;
    for (const auto& [count, number, offset] : attributes) {
        const auto at = static_cast<GLuint>(offset);
        if (number == Number::Float) {
            glVertexArrayAttribFormat(name(), location, count, GL_FLOAT, GL_FALSE, at);
        } else if (number == Number::UnitByte) {
            glVertexArrayAttribFormat(name(), location, count, GL_UNSIGNED_BYTE, GL_TRUE, at);
        } else {
            glVertexArrayAttribIFormat(name(), location, count,
                                       number == Number::Int ? GL_INT : GL_UNSIGNED_BYTE, at);
        }
        glVertexArrayAttribBinding(name(), location, binding);
        glEnableVertexArrayAttrib(name(), location++);
    }
}

}  // namespace salt::inline engine::device
