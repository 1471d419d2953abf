#include "runtime/engine/render/preset.hpp"

#include <epoxy/gl.h>

#include <algorithm>
#include <array>

#include "common/core/text.hpp"

namespace salt::inline engine::render {
namespace {

// clang-format off
constexpr std::array<Preset, 4> kPresets = {{
    // scale MSAA shadow texture fog mirror blur   rain  AO     aniso error interval lean
    {0.7F,   0,   2048,  512,    12, 0,     false, 0.5F, false, 1,    1.5F, 2,       true},
    {0.85F,  2,   2048,  1024,   16, 0.5F,  false, 0.8F, true,  4,    1,    2,       false},
    {1,      4,   4096,  1024,   24, 0.5F,  true,  1,    true,  8,    0.7F, 2,       false},
    {1,      4,   4096,  2048,   40, 1,     true,  1,    true,  16,   0.4F, 1,       false},
}};
// clang-format on

bool mentionsAny(std::string_view renderer, std::initializer_list<std::string_view> words) {
    const std::string name = lowerCase(renderer);
    return std::any_of(words.begin(), words.end(),
                       [&](std::string_view word) { return name.find(word) != std::string::npos; });
}

}  // namespace

const Preset& presetOf(Quality quality) {
    return kPresets[static_cast<std::size_t>(quality)];
}

void setFiltering(unsigned sampler, const Preset& preset) {
    glSamplerParameteri(sampler, GL_TEXTURE_MIN_FILTER,
                        preset.lean ? GL_LINEAR_MIPMAP_NEAREST : GL_LINEAR_MIPMAP_LINEAR);
    if (isSoftwareDriver()) {
        // llvmpipe's anisotropic filter visits every texel of a footprint, however large, which
        // can take minutes at the horizon. A sharper mip does part of its job.
        glSamplerParameterf(sampler, GL_TEXTURE_LOD_BIAS, preset.lean ? -0.5F : -1);
    } else if (epoxy_has_gl_extension("GL_EXT_texture_filter_anisotropic")) {
        glSamplerParameterf(sampler, GL_TEXTURE_MAX_ANISOTROPY_EXT, preset.anisotropy);
    }
}

Quality presetFor(std::string_view glRenderer) {
    if (mentionsAny(glRenderer, {"llvmpipe", "softpipe", "swiftshader", "software"})) {
        return Quality::Low;
    }
    // AMD's integrated GPUs have no model number: "AMD Radeon Graphics", "Radeon Vega 8 Graphics".
    const bool integrated = mentionsAny(glRenderer, {"intel", "graphics", "mali", "adreno"}) &&
                            !mentionsAny(glRenderer, {"arc(tm) a", "arc(tm) b", "radeon rx"});
    return integrated ? Quality::Medium : Quality::High;
}

bool isSoftwareDriver() {
    return suggestedPreset() == Quality::Low;
}

Quality suggestedPreset() {
    return presetFor(reinterpret_cast<const char*>(glGetString(GL_RENDERER)));
}

}  // namespace salt::inline engine::render
