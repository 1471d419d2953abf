#pragma once

#include <cstdint>
#include <deque>
#include <string>
#include <string_view>
#include <vector>

#include "common/gl/objects.hpp"
#include "common/math/vectors.hpp"

namespace salt::inline engine::render {

struct Statistics {
    int drawCalls = 0;  ///< in the last frame, all passes counted
    int triangles = 0;  ///< likewise
    int programs = 0;
    int lateCompiles = 0;  ///< programs built after the first frame
};

/// Each is a name, or a name, a space and its value.
using Defines = std::vector<std::string>;

enum class Blend { Off, Premultiplied, Add };

/// Depth is reversed: 1 is nearest, and the sky is at 0.
enum class Depth {
    Off,
    Test,
    TestAndWrite,
    OnlySurfaces,  ///< lets drawScreen pass where something was drawn; Test passes on the sky
};

constexpr const char* kScreenVertex = "shaders/render/screen.vert.glsl";

/// A program with LEAN defined, for the low preset, and the same program without.
struct Variants {
    std::string vertexFile;
    std::string fragmentFile;
    Defines defines;
    gl::Program lean;
    gl::Program full;  ///< none until Gpu::buildFullVariants
};

/// The one way to build a program or to draw, so that both are counted.
class Gpu {
  public:
    Gpu();

    /// From embedded files, named as "shaders/render/sea.vert.glsl". They have no #version, and
    /// may #include other files by the same kind of name; each file is read once.
    gl::Program build(std::string_view vertexFile, std::string_view fragmentFile,
                      const Defines& defines = {});
    /// For drawScreen; the fragment shader gets `in vec2 uv`.
    gl::Program buildScreen(std::string_view fragmentFile, const Defines& defines = {});

    const Variants& buildVariants(std::string vertexFile, std::string fragmentFile,
                                  const Defines& defines = {});
    /// For a pass that the low preset leaves out.
    const Variants& buildFullOnly(std::string vertexFile, std::string fragmentFile);
    /// Builds those that are not built yet.
    void buildFullVariants();

    /// Also turns the culling of faces off.
    static void use(const gl::Program& program, Blend blend = Blend::Off, Depth depth = Depth::Off);

    /// Gives the uniform block at `binding` new contents, laid out as std140.
    template <typename Block>
    void setUniforms(int binding, const Block& block) {
        setUniforms(binding, &block, sizeof block);
    }

    /// One triangle over the whole target, as far away as the sky.
    void drawScreen() { drawTriangles(3); }
    /// With `vertexArray`, or else from gl_VertexID and gl_InstanceID alone.
    void drawTriangles(int vertices, int instances = 1, unsigned vertexArray = 0);
    /// Runs commands of the bound indirect buffer, which hold `triangles` between them.
    void drawIndirect(std::size_t byteOffset, int commands, int triangles);

    /// Beyond this many, it pays to start another indirect call.
    std::uint32_t trianglesPerCall() const;

    void beginFrame();
    void endFrame() { frameDrawn_ = true; }
    const Statistics& statistics() const { return statistics_; }

  private:
    void setUniforms(int binding, const void* block, std::size_t bytes);

    std::deque<Variants> variants_;
    std::vector<gl::Buffer> uniformBuffers_;
    gl::VertexArray noVertices_ = gl::createVertexArray();
    Statistics statistics_;
    bool software_;
    bool frameDrawn_ = false;
};

/// Textures to draw into. They are filtered linearly and clamped at their edges. They hold anything
/// at all until they are written.
class Target {
  public:
    Target() = default;
    /// Each format is a colour attachment, or the depth attachment if it is a depth format.
    Target(ivec2 size, std::initializer_list<unsigned> formats, int samples = 0, int levels = 1);

    /// Makes it the whole of what is drawn to.
    void bind() const;
    void bindTexture(int unit, std::size_t attachment = 0) const;

    ivec2 size() const { return size_; }
    int samples() const { return samples_; }
    unsigned framebuffer() const { return framebuffer_; }
    unsigned texture(std::size_t attachment = 0) const { return textures_[attachment]; }

  private:
    ivec2 size_{0};
    int samples_ = 0;
    std::vector<gl::Texture> textures_;
    gl::Framebuffer framebuffer_;
};

/// One texel of half floats, to be read in place of a pass that is left out.
Target plainTexel(vec4 value);

/// Of two targets of one size. From a multisampled one, it takes one sample a pixel.
void copyDepth(const Target& from, const Target& to);

/// Stretches the picture between two corners of the window's back buffer, given from its bottom
/// left. With `from` above `to`, it turns the picture over.
void copyToWindow(const Target& picture, ivec2 from, ivec2 to);

/// Replaces the buffer's contents without waiting for draws that still use the old ones.
void stream(const gl::Buffer& buffer, const void* data, std::size_t bytes);

}  // namespace salt::inline engine::render
