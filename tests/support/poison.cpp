#include "tests/support/poison.hpp"

#include <epoxy/egl.h>
#include <gtest/gtest.h>

#include <array>
#include <cmath>
#include <vector>

namespace salt::test {
namespace {

/// As floats and as half floats, these bytes are NaN.
std::vector<std::uint8_t> garbage(std::size_t bytes) {
    std::vector<std::uint8_t> data(bytes, 0xFF);
    return data;
}

void poisonLevel(GLuint texture, int level) {
    const auto ask = [&](GLenum what) {
        GLint answer = 0;
        glGetTextureLevelParameteriv(texture, level, what, &answer);
        return answer;
    };
    const GLint type = ask(GL_TEXTURE_RED_TYPE);
    if (ask(GL_TEXTURE_COMPRESSED) != 0) {
        const GLint bytes = ask(GL_TEXTURE_COMPRESSED_IMAGE_SIZE);
        const GLint format = ask(GL_TEXTURE_INTERNAL_FORMAT);
        const GLint width = ask(GL_TEXTURE_WIDTH);
        const GLint height = ask(GL_TEXTURE_HEIGHT);
        GLint target = 0;
        glGetTextureParameteriv(texture, GL_TEXTURE_TARGET, &target);
        if (target == GL_TEXTURE_2D) {
            glCompressedTextureSubImage2D(texture, level, 0, 0, width, height, format, bytes,
                                          garbage(bytes).data());
        } else {
            glCompressedTextureSubImage3D(texture, level, 0, 0, 0, width, height,
                                          ask(GL_TEXTURE_DEPTH), format, bytes,
                                          garbage(bytes).data());
        }
    } else if (ask(GL_TEXTURE_DEPTH_TYPE) != GL_NONE) {
        const float near = 0.93F;  // depth is clamped, so it cannot be NaN
        glClearTexImage(texture, level, GL_DEPTH_COMPONENT, GL_FLOAT, &near);
    } else if (type == GL_INT || type == GL_UNSIGNED_INT) {
        const std::array<GLuint, 4> words = {0xDEADBEEF, 0xFEEDFACE, 0xBADDCAFE, 0x8BADF00D};
        glClearTexImage(texture, level, GL_RGBA_INTEGER, type, words.data());
    } else {
        const auto colour =
            type == GL_FLOAT ? std::array{NAN, NAN, NAN, NAN} : std::array{1.0F, 0.3F, 0.9F, 0.8F};
        glClearTexImage(texture, level, GL_RGBA, GL_FLOAT, colour.data());
    }
}

void poison(GLuint texture, int levels) {
    for (int level = 0; level < levels; ++level) {
        poisonLevel(texture, level);
    }
}

template <typename Function>
Function fromDriver(const char* name) {
    return reinterpret_cast<Function>(eglGetProcAddress(name));
}

// libepoxy calls each function through a pointer of its name, which can be replaced.
#define SALT_DRIVER(function) fromDriver<decltype(function)>(#function)
#define SALT_REPLACE(function, replacement) \
    function = on ? (replacement) : fromDriver<decltype(function)>(#function)

void storage2d(GLuint texture, GLsizei levels, GLenum format, GLsizei width, GLsizei height) {
    SALT_DRIVER(glTextureStorage2D)(texture, levels, format, width, height);
    poison(texture, levels);
}

void storage3d(GLuint texture, GLsizei levels, GLenum format, GLsizei width, GLsizei height,
               GLsizei depth) {
    SALT_DRIVER(glTextureStorage3D)(texture, levels, format, width, height, depth);
    poison(texture, levels);
}

void storageMultisample(GLuint texture, GLsizei samples, GLenum format, GLsizei width,
                        GLsizei height, GLboolean fixed) {
    SALT_DRIVER(glTextureStorage2DMultisample)(texture, samples, format, width, height, fixed);
    poison(texture, 1);
}

void bufferStorage(GLuint buffer, GLsizeiptr bytes, const void* data, GLbitfield flags) {
    const auto allocate = SALT_DRIVER(glNamedBufferStorage);
    allocate(buffer, bytes, data != nullptr ? data : garbage(bytes).data(), flags);
}

void bufferData(GLuint buffer, GLsizeiptr bytes, const void* data, GLenum usage) {
    const auto allocate = SALT_DRIVER(glNamedBufferData);
    allocate(buffer, bytes, data != nullptr ? data : garbage(bytes).data(), usage);
}

template <typename... Arguments>
void unknown(Arguments... /*arguments*/) {
    ADD_FAILURE() << "this way to allocate is not poisoned yet: add it here";
}

void replaceAllocators(bool on) {
    SALT_REPLACE(glTextureStorage2D, storage2d);
    SALT_REPLACE(glTextureStorage3D, storage3d);
    SALT_REPLACE(glTextureStorage2DMultisample, storageMultisample);
    SALT_REPLACE(glNamedBufferStorage, bufferStorage);
    SALT_REPLACE(glNamedBufferData, bufferData);
    // Only objects made by name are seen above.
    SALT_REPLACE(glGenTextures, (unknown<GLsizei, GLuint*>));
    SALT_REPLACE(glGenBuffers, (unknown<GLsizei, GLuint*>));
    SALT_REPLACE(glGenRenderbuffers, (unknown<GLsizei, GLuint*>));
    SALT_REPLACE(glCreateRenderbuffers, (unknown<GLsizei, GLuint*>));
}

}  // namespace

PoisonedMemory::PoisonedMemory() {
    replaceAllocators(true);
}

PoisonedMemory::~PoisonedMemory() {
    replaceAllocators(false);
}

}  // namespace salt::test
