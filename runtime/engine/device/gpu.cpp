#include "runtime/engine/device/gpu.hpp"

#include <epoxy/gl.h>

#include <algorithm>
#include <climits>
#include <numeric>

#include "runtime/engine/device/context.hpp"
#include "runtime/engine/device/draw_state.hpp"

namespace salt::inline engine::device {

Gpu::Gpu(Workshop* workshop, Defines everywhere)
    : workshop_(workshop != nullptr ? *workshop : ownWorkshop_),
      everywhere_(std::move(everywhere)),
      software_(capabilities().isSoftware) {
    glClipControl(GL_LOWER_LEFT, GL_ZERO_TO_ONE);
    glDisable(GL_DITHER);
}

Program Gpu::build(std::string_view vertexFile, std::string_view fragmentFile,
                   const Defines& defines) {
    ++statistics_.programs;
    statistics_.lateCompiles += frameDrawn_ ? 1 : 0;
    Defines all = defines;
    all.insert(all.end(), everywhere_.begin(), everywhere_.end());
    if (software_) {
        all.emplace_back("SOFTWARE");
    }
    return workshop_.order(vertexFile, fragmentFile, all);
}

Program Gpu::buildScreen(std::string_view fragmentFile, const Defines& defines) {
    return build(kScreenVertex, fragmentFile, defines);
}

const Variants& Gpu::buildVariants(std::string vertexFile, std::string fragmentFile,
                                   const Defines& defines) {
    Defines withLean = defines;
    withLean.emplace_back("LEAN");
    Program lean = build(vertexFile, fragmentFile, withLean);
    return variants_.emplace_back(
        Variants{std::move(vertexFile), std::move(fragmentFile), defines, std::move(lean)});
}

const Variants& Gpu::buildFullOnly(std::string vertexFile, std::string fragmentFile,
                                   const Defines& defines) {
    return variants_.emplace_back(
        Variants{std::move(vertexFile), std::move(fragmentFile), defines});
}

void Gpu::buildFullVariants() {
    for (Variants& variants : variants_) {
        if (!variants.full) {
            Defines withFull = variants.defines;
            withFull.emplace_back("FULL");
            variants.full = build(variants.vertexFile, variants.fragmentFile, withFull);
        }
    }
}

void Gpu::use(const Program& program, Blend blend, Depth depth) {
    program.use();
    cullBackFaces(false);
    const bool paints = blend == Blend::Paint;
    const GLenum kept = blend == Blend::Add ? GL_ONE : GL_ONE_MINUS_SRC_ALPHA;
    (blend == Blend::Off ? glDisable : glEnable)(GL_BLEND);
    glBlendFuncSeparate(GL_ONE, kept, paints ? GL_ZERO : GL_ONE, kept);
    glColorMask(!paints, !paints, !paints, !paints);
    glColorMaski(0, GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    (depth == Depth::Off ? glDisable : glEnable)(GL_DEPTH_TEST);
    (depth == Depth::Caster ? glEnable : glDisable)(GL_DEPTH_CLAMP);
    glDepthFunc(depth == Depth::OnlySurfaces ? GL_LESS : GL_GEQUAL);
    glDepthMask(depth == Depth::TestAndWrite || depth == Depth::Caster);
}

void Gpu::cullBackFaces(bool culls) {
    (culls ? glEnable : glDisable)(GL_CULL_FACE);
}

void Gpu::setMirrored(bool mirrored) {
    glFrontFace(mirrored ? GL_CW : GL_CCW);
}

void Gpu::setUniforms(int binding, const void* block, std::size_t bytes) {
    while (binding >= std::ssize(uniformBuffers_)) {
        uniformBuffers_.emplace_back();
    }
    uniformBuffers_[binding].stream(block, bytes);
    glBindBufferBase(GL_UNIFORM_BUFFER, binding, uniformBuffers_[binding].name());
}

void Gpu::drawTriangles(int vertices, int instances, const VertexLayout* layout) {
    if (bindOrNote(layout == nullptr ? noVertices_ : *layout)) {
        return;
    }
    glDrawArraysInstanced(GL_TRIANGLES, 0, vertices, instances);
    ++statistics_.drawCalls;
    statistics_.triangles += vertices / 3 * instances;
}

void Gpu::draw(const VertexLayout& layout, std::span<const Draw> draws) {
    if (draws.empty() || bindOrNote(layout)) {
        return;
    }
    // A Draw is laid out as an indirect command is.
    commands_.stream(draws.data(), draws.size_bytes());
    glBindBuffer(GL_DRAW_INDIRECT_BUFFER, commands_.name());
    for (std::size_t end = 0; end < draws.size();) {
        // llvmpipe shades vertices on this thread, and its other threads wait for a flush.
        const int enough = software_ ? std::max(30'000, statistics_.triangles / 4) : INT_MAX;
        const std::size_t begin = end;
        int triangles = 0;
        for (; end < draws.size() && triangles < enough; ++end) {
            triangles += static_cast<int>(draws[end].indexCount / 3 * draws[end].instances);
        }
        glMultiDrawElementsIndirect(GL_TRIANGLES, GL_UNSIGNED_INT,
                                    reinterpret_cast<const void*>(begin * sizeof(Draw)),
                                    static_cast<GLsizei>(end - begin), 0);
        if (triangles >= enough) {
            glFlush();
        }
        ++statistics_.drawCalls;
        statistics_.triangles += triangles;
    }
}

bool Gpu::bindOrNote(const VertexLayout& layout) {
    glBindVertexArray(layout.name());
    if (rehearsed_ == nullptr) {
        return false;
    }
    GLint program = 0;
    glGetIntegerv(GL_CURRENT_PROGRAM, &program);
    DrawState state(workshop_.unitsOf(program));
    if (std::ranges::count(*rehearsed_, state) == 0) {
        rehearsed_->push_back(std::move(state));
    }
    return true;
}

void Gpu::rehearse(const std::function<void()>& draws, const std::function<void()>& meanwhile) {
    workshop_.link();
    std::vector<DrawState> states;
    {
        rehearsed_ = &states;
        const std::unique_ptr<Gpu, void (*)(Gpu*)> ending(
            this, [](Gpu* gpu) { gpu->rehearsed_ = nullptr; });
        draws();
    }
    constexpr int kUnits = 32;
    std::array<int, kUnits> units{};
    std::iota(units.begin(), units.end(), 0);
    const DrawState before(units);
    workshop_.rehearse(states, meanwhile);
    before.restore();
}

void Gpu::beginFrame() {
    statistics_.drawCalls = 0;
    statistics_.triangles = 0;
}

}  // namespace salt::inline engine::device
