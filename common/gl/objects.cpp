#include "common/gl/objects.hpp"

#include <epoxy/gl.h>

#include <array>

namespace salt::gl {
namespace {

using Log = std::array<char, 8192>;

Object<Kind::Shader> compile(GLenum stage, std::string_view source) {
    Object<Kind::Shader> shader(glCreateShader(stage));
    const char* text = source.data();
    const auto length = static_cast<GLint>(source.size());
    glShaderSource(shader, 1, &text, &length);
    glCompileShader(shader);
    GLint compiled = GL_FALSE;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    if (compiled == GL_FALSE) {
        Log log{};
        glGetShaderInfoLog(shader, log.size(), nullptr, log.data());
        throw ShaderError(log.data());
    }
    return shader;
}

GLuint createOne(void (*create)(GLsizei, GLuint*)) {
    GLuint name = 0;
    create(1, &name);
    return name;
}

}  // namespace

void destroy(Kind kind, unsigned name) {
    switch (kind) {
        case Kind::Buffer:
            return glDeleteBuffers(1, &name);
        case Kind::Texture:
            return glDeleteTextures(1, &name);
        case Kind::Framebuffer:
            return glDeleteFramebuffers(1, &name);
        case Kind::VertexArray:
            return glDeleteVertexArrays(1, &name);
        case Kind::Shader:
            return glDeleteShader(name);
        case Kind::Program:
            return glDeleteProgram(name);
    }
}

Buffer createBuffer() {
    return Buffer(createOne(glCreateBuffers));
}

Texture createTexture(unsigned target) {
    GLuint name = 0;
    glCreateTextures(target, 1, &name);
    return Texture(name);
}

Framebuffer createFramebuffer() {
    return Framebuffer(createOne(glCreateFramebuffers));
}

VertexArray createVertexArray() {
    return VertexArray(createOne(glCreateVertexArrays));
}

Program linkProgram(std::string_view vertexSource, std::string_view fragmentSource) {
    const auto vertex = compile(GL_VERTEX_SHADER, vertexSource);
    const auto fragment = compile(GL_FRAGMENT_SHADER, fragmentSource);
    Program program(glCreateProgram());
    glAttachShader(program, vertex);
    glAttachShader(program, fragment);
    glLinkProgram(program);
    GLint linked = GL_FALSE;
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    if (linked == GL_FALSE) {
        Log log{};
        glGetProgramInfoLog(program, log.size(), nullptr, log.data());
        throw ShaderError(log.data());
    }
    return program;
}

}  // namespace salt::gl
