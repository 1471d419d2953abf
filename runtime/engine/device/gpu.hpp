#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "runtime/engine/device/buffer.hpp"
#include "runtime/engine/device/workshop.hpp"

namespace salt::inline engine::device {

struct Statistics {
    int drawCalls = 0;  ///< in the last frame, all passes counted
    int triangles = 0;  ///< likewise
    int programs = 0;
    int lateCompiles = 0;  ///< programs built after the first frame
};

/// Each is a name, or a name, a space and its value.
using Defines = std::vector<std::string>;

enum class Blend {
    Off,
    Premultiplied,
    Add,
    Paint,  ///< premultiplied, but takes alpha away, and changes only the first attachment
};

/// Depth is reversed: 1 is nearest, and the sky is at 0.
enum class Depth {
    Off,
    Test,
    TestAndWrite,
    Caster,  ///< the same, but what lies nearer than 1 is flattened onto it instead of cut off
    OnlySurfaces,  ///< lets drawScreen pass where something was drawn; Test passes on the sky
};

/// Some triangles of a VertexLayout.
struct Draw {
    std::uint32_t indexCount = 0;
    std::uint32_t instances = 1;
    std::uint32_t firstIndex = 0;
    std::uint32_t firstVertex = 0;    ///< added to each index
    std::uint32_t firstInstance = 0;  ///< moves the attributes, but not gl_InstanceID
};

constexpr const char* kScreenVertex = "shaders/render/screen.vert.glsl";

/// A program with LEAN defined, for the low preset, and the same program with FULL instead.
struct Variants {
    std::string vertexFile;
    std::string fragmentFile;
    Defines defines;
    Program lean;
    Program full;  ///< none until Gpu::buildFullVariants
};

/// The one way to build a program or to draw, so that both are counted.
class Gpu {
  public:
    /// `workshop` must outlive it. With none, each program is linked as it is built. Every program
    /// gets `everywhere` besides its own defines.
    explicit Gpu(Workshop* workshop = nullptr, Defines everywhere = {});

    /// From embedded files, named as "shaders/render/sea.vert.glsl". They have no #version, and
    /// may #include other files by the same kind of name; each file is read once. SOFTWARE is
    /// defined on a software driver.
    Program build(std::string_view vertexFile, std::string_view fragmentFile,
                  const Defines& defines = {});
    /// For drawScreen; the fragment shader gets `in vec2 uv`.
    Program buildScreen(std::string_view fragmentFile, const Defines& defines = {});

    const Variants& buildVariants(std::string vertexFile, std::string fragmentFile,
                                  const Defines& defines = {});
    /// For a pass that the low preset leaves out.
    const Variants& buildFullOnly(std::string vertexFile, std::string fragmentFile,
                                  const Defines& defines = {});
    /// Builds those that are not built yet.
    void buildFullVariants();

    /// Also turns the culling of faces off.
    static void use(const Program& program, Blend blend = Blend::Off, Depth depth = Depth::Off);
    static void cullBackFaces(bool culls);
    /// In a mirror, a front face runs clockwise. It holds until it is set again.
    static void setMirrored(bool mirrored);

    /// Gives the uniform block at `binding` new contents, laid out as std140, of at most 16 KiB.
    template <typename Block>
    void setUniforms(int binding, const Block& block) {
        setUniforms(binding, &block, sizeof block);
    }

    /// One triangle over the whole target, as far away as the sky.
    void drawScreen() { drawTriangles(3); }
    /// From gl_VertexID and gl_InstanceID, and any attributes of `layout`.
    void drawTriangles(int vertices, int instances = 1, const VertexLayout* layout = nullptr);
    /// In order, and in as few calls as is fastest.
    void draw(const VertexLayout& layout, std::span<const Draw> draws);

    /// Drivers finish compiling a program at its first draw with each state. This has them do so
    /// now, on every core, for each draw that `draws` gives. Those draws change no pixel and are
    /// not counted, but clears and copies happen. Its targets must outlive the call.
    /// `meanwhile` is called now and then, and may write to textures and buffers.
    void rehearse(
        const std::function<void()>& draws, const std::function<void()>& meanwhile = [] {});
    /// Then a pass with nothing to show should give its draw all the same, with any count.
    bool rehearses() const { return rehearsed_ != nullptr; }

    void beginFrame();
    void endFrame() { frameDrawn_ = true; }
    const Statistics& statistics() const { return statistics_; }

  private:
    void setUniforms(int binding, const void* block, std::size_t bytes);
    /// Binds the layout. True in a rehearsal, where the draw is then only noted.
    bool bindOrNote(const VertexLayout& layout);

    Workshop ownWorkshop_;
    Workshop& workshop_;
    Defines everywhere_;
    std::vector<DrawState>* rehearsed_ = nullptr;
    std::deque<Variants> variants_;
    std::vector<Buffer> uniformBuffers_;
    Buffer commands_;
    VertexLayout noVertices_;
    Statistics statistics_;
    bool software_;
    bool frameDrawn_ = false;
};

}  // namespace salt::inline engine::device
