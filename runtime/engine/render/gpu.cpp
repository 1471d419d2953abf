#include "runtime/engine/render/gpu.hpp"

#include <epoxy/gl.h>

#include <algorithm>

#include "common/core/embedded.hpp"
#include "common/core/text.hpp"
#include "runtime/engine/device/context.hpp"
#include "runtime/engine/render/preset.hpp"

namespace salt::inline engine::render {
EmbeddedFiles runtimeShaders();
}

namespace salt::inline engine::render {
namespace {

/// A shader with its includes expanded. The driver's messages number its files as `files` does.
struct Source {
    std::string text;
    std::vector<std::string> files;

    Source(std::string_view file, const Defines& defines) : text("#version 450 core\n") {
        for (const std::string& define : defines) {
            text += fmt::format("#define {}\n", define);
        }
        include(std::string(file));
    }

    void include(const std::string& file) {
        if (std::find(files.begin(), files.end(), file) != files.end()) {
            return;
        }
        const std::size_t number = files.size();
        files.push_back(file);
        text += fmt::format("#line 1 {}\n", number);
        int nextLine = 1;
        for (const std::string& line : split(runtimeShaders().read(file), '\n')) {
            ++nextLine;
            if (line.starts_with("#include \"")) {
                include(split(line, '"')[1]);
                text += fmt::format("#line {} {}\n", nextLine, number);
            } else {
                text += line;
                text += '\n';
            }
        }
    }
};

bool isDepthFormat(GLenum format) {
    return format == GL_DEPTH_COMPONENT16 || format == GL_DEPTH_COMPONENT32F;
}

}  // namespace

Gpu::Gpu() : software_(isSoftwareDriver()) {
    glClipControl(GL_LOWER_LEFT, GL_ZERO_TO_ONE);
    glDisable(GL_DITHER);
}

gl::Program Gpu::build(std::string_view vertexFile, std::string_view fragmentFile,
                       const Defines& defines) {
    ++statistics_.programs;
    statistics_.lateCompiles += frameDrawn_ ? 1 : 0;
    const Source vertex(vertexFile, defines);
    const Source fragment(fragmentFile, defines);
    try {
        return gl::linkProgram(vertex.text, fragment.text);
    } catch (const gl::ShaderError& error) {
        // Still a ShaderError, or the cache would be blamed.
        throw device::ShaderError(fmt::format(
            "the driver refuses a shader; its vertex files are {} and its fragment files {}:\n{}",
            join(vertex.files, ", "), join(fragment.files, ", "), error.what()));
    }
}

gl::Program Gpu::buildScreen(std::string_view fragmentFile, const Defines& defines) {
    return build(kScreenVertex, fragmentFile, defines);
}

const Variants& Gpu::buildVariants(std::string vertexFile, std::string fragmentFile,
                                   const Defines& defines) {
    Defines withLean = defines;
    withLean.emplace_back("LEAN");
    gl::Program lean = build(vertexFile, fragmentFile, withLean);
    return variants_.emplace_back(
        Variants{std::move(vertexFile), std::move(fragmentFile), defines, std::move(lean)});
}

const Variants& Gpu::buildFullOnly(std::string vertexFile, std::string fragmentFile) {
    return variants_.emplace_back(Variants{std::move(vertexFile), std::move(fragmentFile)});
}

void Gpu::buildFullVariants() {
    for (Variants& variants : variants_) {
        if (variants.full == 0) {
            variants.full = build(variants.vertexFile, variants.fragmentFile, variants.defines);
        }
    }
}

void Gpu::use(const gl::Program& program, Blend blend, Depth depth) {
    glUseProgram(program);
    glDisable(GL_CULL_FACE);
    (blend == Blend::Off ? glDisable : glEnable)(GL_BLEND);
    glBlendFunc(GL_ONE, blend == Blend::Add ? GL_ONE : GL_ONE_MINUS_SRC_ALPHA);
    (depth == Depth::Off ? glDisable : glEnable)(GL_DEPTH_TEST);
    glDepthFunc(depth == Depth::OnlySurfaces ? GL_LESS : GL_GEQUAL);
    glDepthMask(depth == Depth::TestAndWrite);
}

void Gpu::setUniforms(int binding, const void* block, std::size_t bytes) {
    while (binding >= std::ssize(uniformBuffers_)) {
        uniformBuffers_.push_back(gl::createBuffer());
    }
    stream(uniformBuffers_[binding], block, bytes);
    glBindBufferBase(GL_UNIFORM_BUFFER, binding, uniformBuffers_[binding]);
}

void Gpu::drawTriangles(int vertices, int instances, unsigned vertexArray) {
    glBindVertexArray(vertexArray == 0 ? noVertices_ : vertexArray);
    glDrawArraysInstanced(GL_TRIANGLES, 0, vertices, instances);
    ++statistics_.drawCalls;
    statistics_.triangles += vertices / 3 * instances;
}

void Gpu::drawIndirect(std::size_t byteOffset, int commands, int triangles) {
    glMultiDrawElementsIndirect(GL_TRIANGLES, GL_UNSIGNED_INT,
                                reinterpret_cast<const void*>(byteOffset), commands, 0);
    if (static_cast<std::uint32_t>(triangles) >= trianglesPerCall()) {
        glFlush();
    }
    ++statistics_.drawCalls;
    statistics_.triangles += triangles;
}

std::uint32_t Gpu::trianglesPerCall() const {
    // llvmpipe shades vertices on this thread, and its other threads wait for a flush.
    return software_ ? std::max(30'000, statistics_.triangles / 4) : UINT32_MAX;
}

void Gpu::beginFrame() {
    statistics_.drawCalls = 0;
    statistics_.triangles = 0;
}

Target::Target(ivec2 size, std::initializer_list<unsigned> formats, int samples, int levels)
    : size_(glm::max(size, 1)), samples_(samples), framebuffer_(gl::createFramebuffer()) {
    std::vector<GLenum> colours;
    for (const GLenum format : formats) {
        const gl::Texture& texture = textures_.emplace_back(
            gl::createTexture(samples > 0 ? GL_TEXTURE_2D_MULTISAMPLE : GL_TEXTURE_2D));
        if (samples > 0) {
            glTextureStorage2DMultisample(texture, samples, format, size_.x, size_.y, GL_TRUE);
        } else {
            const int mips = isDepthFormat(format) ? 1 : levels;
            glTextureStorage2D(texture, mips, format, size_.x, size_.y);
            const GLint filter = format == GL_RG32UI ? GL_NEAREST : GL_LINEAR;
            glTextureParameteri(texture, GL_TEXTURE_MAG_FILTER, filter);
            glTextureParameteri(texture, GL_TEXTURE_MIN_FILTER,
                                mips > 1 ? GL_LINEAR_MIPMAP_LINEAR : filter);
            glTextureParameteri(texture, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
            glTextureParameteri(texture, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
        }
        if (isDepthFormat(format)) {
            glNamedFramebufferTexture(framebuffer_, GL_DEPTH_ATTACHMENT, texture, 0);
        } else {
            colours.push_back(GL_COLOR_ATTACHMENT0 + static_cast<GLenum>(colours.size()));
            glNamedFramebufferTexture(framebuffer_, colours.back(), texture, 0);
        }
    }
    glNamedFramebufferDrawBuffers(framebuffer_, static_cast<GLsizei>(colours.size()),
                                  colours.data());
    if (glCheckNamedFramebufferStatus(framebuffer_, GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
        fail("the driver cannot draw to {} x {} pixels", size_.x, size_.y);
    }
}

void Target::bind() const {
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_);
    glViewport(0, 0, size_.x, size_.y);
}

void Target::bindTexture(int unit, std::size_t attachment) const {
    glBindTextureUnit(unit, textures_[attachment]);
}

Target plainTexel(vec4 value) {
    Target texel(ivec2(1), {GL_RGBA16F});
    glClearTexImage(texel.texture(), 0, GL_RGBA, GL_FLOAT, &value.x);
    return texel;
}

void copyDepth(const Target& from, const Target& to) {
    const ivec2 size = from.size();
    glBlitNamedFramebuffer(from.framebuffer(), to.framebuffer(), 0, 0, size.x, size.y, 0, 0, size.x,
                           size.y, GL_DEPTH_BUFFER_BIT, GL_NEAREST);
}

void copyToWindow(const Target& picture, ivec2 from, ivec2 to) {
    // Mesa fetches a window's buffers anew, after a swap or a resize, only while they are bound.
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, picture.framebuffer());
    // Where the X server does not tell it of a resize, it asks at a change of viewport.
    glViewport(0, 0, std::max(from.x, to.x), std::max(from.y, to.y));
    glBlitFramebuffer(0, 0, picture.size().x, picture.size().y, from.x, from.y, to.x, to.y,
                      GL_COLOR_BUFFER_BIT, GL_NEAREST);
    // Left bound, the window's next buffer would be waited for in the next frame's own time.
    picture.bind();
}

void stream(const gl::Buffer& buffer, const void* data, std::size_t bytes) {
    glNamedBufferData(buffer, static_cast<GLsizeiptr>(bytes), data, GL_STREAM_DRAW);
}

}  // namespace salt::inline engine::render
