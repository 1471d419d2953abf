#include "runtime/engine/device/texture.hpp"

#include <epoxy/gl.h>

#include <algorithm>
#include <array>

#include "common/core/error.hpp"

namespace salt::inline engine::device {
namespace {

/// As device.glsl has it.
constexpr int kListWidth = 256;

struct GlFormat {
    Format format;
    int bytes = 0;  ///< of a texel, or of a block of 4 x 4 if it has no `type`
    GLenum internal = 0;
    GLenum channels = 0;
    GLenum type = 0;
    bool filters = true;
};

constexpr auto kFormats = std::to_array<GlFormat>({
    {Format::R8, 1, GL_R8, GL_RED, GL_UNSIGNED_BYTE},
    {Format::R8Ui, 1, GL_R8UI, GL_RED_INTEGER, GL_UNSIGNED_BYTE, false},
    {Format::Rg8, 2, GL_RG8, GL_RG, GL_UNSIGNED_BYTE},
    {Format::Rgba8, 4, GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE},
    {Format::Rgba8Srgb, 4, GL_SRGB8_ALPHA8, GL_RGBA, GL_UNSIGNED_BYTE},
    {Format::R16, 2, GL_R16, GL_RED, GL_UNSIGNED_SHORT},
    {Format::Rgba16, 8, GL_RGBA16, GL_RGBA, GL_UNSIGNED_SHORT},
    {Format::Rgba16Ui, 8, GL_RGBA16UI, GL_RGBA_INTEGER, GL_UNSIGNED_SHORT, false},
    {Format::Rgba16F, 8, GL_RGBA16F, GL_RGBA, GL_HALF_FLOAT},
    {Format::R32Ui, 4, GL_R32UI, GL_RED_INTEGER, GL_UNSIGNED_INT, false},
    {Format::Rg32Ui, 8, GL_RG32UI, GL_RG_INTEGER, GL_UNSIGNED_INT, false},
    {Format::Rgba32Ui, 16, GL_RGBA32UI, GL_RGBA_INTEGER, GL_UNSIGNED_INT, false},
    {Format::Rgba32I, 16, GL_RGBA32I, GL_RGBA_INTEGER, GL_INT, false},
    {Format::Rgba32F, 16, GL_RGBA32F, GL_RGBA, GL_FLOAT, false},
    {Format::Depth16, 2, GL_DEPTH_COMPONENT16, GL_DEPTH_COMPONENT, GL_UNSIGNED_SHORT},
    {Format::Depth32F, 4, GL_DEPTH_COMPONENT32F, GL_DEPTH_COMPONENT, GL_FLOAT},
    {Format::Bc1, 8, GL_COMPRESSED_RGB_S3TC_DXT1_EXT},
    {Format::Bc1Srgb, 8, GL_COMPRESSED_SRGB_S3TC_DXT1_EXT},
    {Format::Bc3, 16, GL_COMPRESSED_RGBA_S3TC_DXT5_EXT},
    {Format::Bc3Srgb, 16, GL_COMPRESSED_SRGB_ALPHA_S3TC_DXT5_EXT},
    {Format::Bc4, 8, GL_COMPRESSED_RED_RGTC1},
    {Format::Bc5, 16, GL_COMPRESSED_RG_RGTC2},
});

const GlFormat& describe(Format format) {
    const auto* found = std::ranges::find(kFormats, format, &GlFormat::format);
    if (found == kFormats.end()) {
        fail("unknown texture format {}", static_cast<int>(format));
    }
    return *found;
}

GLenum targetOf(const Texture::Shape& shape) {
    return shape.samples > 0  ? GL_TEXTURE_2D_MULTISAMPLE
           : shape.depth > 0  ? GL_TEXTURE_3D
           : shape.layers > 0 ? GL_TEXTURE_2D_ARRAY
                              : GL_TEXTURE_2D;
}

Handle createTexture(GLenum target) {
    GLuint texture = 0;
    glCreateTextures(target, 1, &texture);
    return {texture, [](GLuint name) { glDeleteTextures(1, &name); }};
}

Handle createSampler() {
    GLuint sampler = 0;
    glCreateSamplers(1, &sampler);
    return {sampler, [](GLuint name) { glDeleteSamplers(1, &name); }};
}

/// Textures and samplers have the same parameters, but each its own function to set them.
void apply(const Sampling& sampling, GLuint name, void (*set)(GLuint, GLenum, GLfloat)) {
    constexpr std::array<GLfloat, 6> kShrinking = {GL_NEAREST,
                                                   GL_LINEAR,
                                                   GL_NEAREST_MIPMAP_NEAREST,
                                                   GL_LINEAR_MIPMAP_NEAREST,
                                                   GL_LINEAR_MIPMAP_LINEAR,
                                                   GL_NEAREST_MIPMAP_NEAREST};
    constexpr std::array<GLfloat, 5> kWraps = {GL_CLAMP_TO_EDGE, GL_REPEAT, GL_CLAMP_TO_EDGE,
                                               GL_CLAMP_TO_BORDER, GL_MIRRORED_REPEAT};
    const GLfloat wrap = kWraps[static_cast<std::size_t>(sampling.wrap)];
    set(name, GL_TEXTURE_MIN_FILTER, kShrinking[static_cast<std::size_t>(sampling.filter)]);
    const bool blocky = sampling.filter == Filter::Nearest || sampling.filter == Filter::Blocky;
    set(name, GL_TEXTURE_MAG_FILTER, blocky ? GL_NEAREST : GL_LINEAR);
    set(name, GL_TEXTURE_WRAP_S, sampling.wrap == Wrap::RepeatAcross ? GL_REPEAT : wrap);
    set(name, GL_TEXTURE_WRAP_T,
        kWraps[static_cast<std::size_t>(sampling.wrapDown.value_or(sampling.wrap))]);
    set(name, GL_TEXTURE_WRAP_R, wrap);
    set(name, GL_TEXTURE_LOD_BIAS, sampling.mipBias);
    if (sampling.compares) {
        set(name, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
        set(name, GL_TEXTURE_COMPARE_FUNC, GL_GEQUAL);
    }
    if (sampling.anisotropy > 1 && epoxy_has_gl_extension("GL_EXT_texture_filter_anisotropic")) {
        set(name, GL_TEXTURE_MAX_ANISOTROPY_EXT, sampling.anisotropy);
    }
}

void bindUnit(int unit, GLuint texture, GLuint sampler) {
    glBindTextureUnit(unit, texture);
    glBindSampler(unit, sampler);
}

}  // namespace

Sampler::Sampler(const Sampling& sampling) : Handle(createSampler()) {
    apply(sampling, name(), glSamplerParameterf);
}

Texture::Texture(const Shape& shape, const Sampling& sampling)
    : Handle(createTexture(targetOf(shape))), shape_(shape) {
    const GlFormat& format = describe(shape.format);
    const ivec2 size = shape.size;
    if (shape.samples > 0) {
        glTextureStorage2DMultisample(name(), shape.samples, format.internal, size.x, size.y,
                                      GL_TRUE);
        return;
    }
    if (const int slices = std::max(shape.layers, shape.depth); slices > 0) {
        glTextureStorage3D(name(), shape.levels, format.internal, size.x, size.y, slices);
    } else {
        glTextureStorage2D(name(), shape.levels, format.internal, size.x, size.y);
    }
    Sampling own = sampling;
    own.filter = !format.filters     ? Filter::Nearest
                 : shape.levels == 1 ? std::min(own.filter, Filter::Linear)
                                     : own.filter;
    apply(own, name(), glTextureParameterf);
}

void Texture::write(const void* texels, ivec3 size, int level, int firstSlice) const {
    const GlFormat& format = describe(shape_.format);
    const bool flat = targetOf(shape_) == GL_TEXTURE_2D;
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    if (format.type == 0) {
        const GLsizei bytes = (size.x + 3) / 4 * ((size.y + 3) / 4) * size.z * format.bytes;
        flat ? glCompressedTextureSubImage2D(name(), level, 0, 0, size.x, size.y, format.internal,
                                             bytes, texels)
             : glCompressedTextureSubImage3D(name(), level, 0, 0, firstSlice, size.x, size.y,
                                             size.z, format.internal, bytes, texels);
    } else {
        flat ? glTextureSubImage2D(name(), level, 0, 0, size.x, size.y, format.channels,
                                   format.type, texels)
             : glTextureSubImage3D(name(), level, 0, 0, firstSlice, size.x, size.y, size.z,
                                   format.channels, format.type, texels);
    }
}

void Texture::copy(const Texture& from, ivec2 fromCorner, ivec2 toCorner, ivec2 size) const {
    glCopyImageSubData(from.name(), GL_TEXTURE_2D, 0, fromCorner.x, fromCorner.y, 0, name(),
                       GL_TEXTURE_2D, 0, toCorner.x, toCorner.y, 0, size.x, size.y, 1);
}

void Texture::makeMips() const {
    glGenerateTextureMipmap(name());
}

void Texture::bind(int unit) const {
    bindUnit(unit, name(), 0);
}

void Texture::bind(int unit, const Sampler& sampler) const {
    bindUnit(unit, name(), sampler.name());
}

// No buffer texture: llvmpipe would compile a vertex shader that reads one anew for each way of
// sampling that an earlier one had used.
List::List(Format texel, std::size_t bytes)
    : format_(texel),
      capacity_(bytes),
      image_({texel, {kListWidth, bytes / describe(texel).bytes / kListWidth + 1}},
             {Filter::Nearest}) {}

void List::set(const void* texels, std::size_t bytes) {
    if (bytes > capacity_) {
        *this = List(format_, 2 * bytes);
    }
    const GlFormat& format = describe(format_);
    const auto count = static_cast<int>(bytes / format.bytes);
    const int rows = count / kListWidth;
    const int rest = count % kListWidth;
    image_.write(texels, {kListWidth, rows, 1});
    glTextureSubImage2D(image_.name(), 0, 0, rows, rest, 1, format.channels, format.type,
                        static_cast<const char*>(texels) + (count - rest) * format.bytes);
}

Table::Table(Format texel, const void* texels, std::size_t bytes)
    : texture_(createTexture(GL_TEXTURE_BUFFER)) {
    const GlFormat& format = describe(texel);
    GLint most = 0;
    glGetIntegerv(GL_MAX_TEXTURE_BUFFER_SIZE, &most);
    if (bytes / format.bytes > static_cast<std::size_t>(most)) {
        fail("a table of {} texels is needed, and the driver holds {}", bytes / format.bytes, most);
    }
    buffer_ = Buffer(std::max<std::size_t>(bytes, format.bytes));
    buffer_.write(0, texels, bytes);
    glTextureBuffer(texture_.name(), format.internal, buffer_.name());
}

void Table::bind(int unit) const {
    bindUnit(unit, texture_.name(), 0);
}

}  // namespace salt::inline engine::device
