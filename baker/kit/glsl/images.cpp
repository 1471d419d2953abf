#include "baker/kit/glsl/images.hpp"

#include <epoxy/gl.h>

#include <algorithm>

#include "baker/kit/encoding/resample.hpp"

namespace salt::inline kit::glsl {
namespace {

using namespace encoding;

constexpr std::size_t kMostTexels = 64'000'000;

// As in shaders/bake/images.glsl.
constexpr int kSlots = 16;
constexpr int kNearest = 4;
constexpr int kAlphaIsTint = 8;

/// Where a level lies in the buffer.
struct Slot {
    int first = 0;
    ivec2 size;
    int flags = 0;
};
static_assert(sizeof(Slot) == sizeof(vec4));

void upload(GLuint buffer, const Slot& slot, const Image<vec4>& level, bool flipped) {
    constexpr auto kTexelBytes = static_cast<GLintptr>(sizeof(vec4));
    for (int y = 0; y < level.height; ++y) {
        glNamedBufferSubData(buffer, (slot.first + y * level.width) * kTexelBytes,
                             level.width * kTexelBytes,
                             &level.at(0, flipped ? level.height - 1 - y : y));
    }
}

}  // namespace

void limitTexels(const std::vector<ShaderImage>& images, const std::string& file) {
    std::size_t count = 0;
    for (const ShaderImage& image : images) {
        count += image.texels.pixels.size();
    }
    if (count > kMostTexels) {
        fail("{}: a shader's images are limited to {} texels in all, and these have {}", file,
             kMostTexels, count);
    }
}

BoundImages::BoundImages(const std::vector<ImageParameter>& declared,
                         const std::vector<ShaderImage>& images, ivec2 size,
                         const std::string& file) {
    if (declared.size() != images.size()) {
        fail("{}: it reads {} images, and was given {}", file, declared.size(), images.size());
    }
    if (images.empty()) {
        return;
    }
    std::vector<Slot> slots;
    int end = kSlots * static_cast<int>(images.size());
    for (std::size_t index = 0; index < images.size(); ++index) {
        const ivec2 whole(images[index].texels.width, images[index].texels.height);
        const Slot first{end, whole,
                         static_cast<int>(declared[index].wrap) +
                             (declared[index].nearest ? kNearest : 0) +
                             (images[index].alphaIsTint ? kAlphaIsTint : 0)};
        for (int level = 0; level < kSlots; ++level) {
            const bool fitted = level == kSlots - 1;
            const ivec2 side = fitted ? glm::min(whole, size) : glm::max(whole >> level, 1);
            const bool repeats = level > 0 && side == whole;
            slots.push_back(repeats ? first : Slot{end, side, first.flags});
            end += repeats ? 0 : side.x * side.y;
        }
    }
    GLint most = 0;
    glGetIntegerv(GL_MAX_TEXTURE_BUFFER_SIZE, &most);
    if (end > most) {
        fail("{}: its images and their mips have {} texels, and the driver holds {}", file, end,
             most);
    }
    buffer_ = gl::createBuffer();
    glNamedBufferData(buffer_, end * static_cast<GLsizeiptr>(sizeof(vec4)), nullptr,
                      GL_STATIC_DRAW);
    glNamedBufferSubData(buffer_, 0, static_cast<GLsizeiptr>(slots.size() * sizeof(Slot)),
                         slots.data());
    for (std::size_t index = 0; index < images.size(); ++index) {
        const Edges edges =
            declared[index].wrap == ImageParameter::Wrap::Repeat ? Edges::Wrap : Edges::Clamp;
        const Image<vec4>& whole = images[index].texels;
        const Slot* own = &slots[index * kSlots];
        upload(buffer_, own[0], whole, declared[index].flipped);
        Image<vec4> smaller;
        for (int level = 1; level < kSlots; ++level) {
            if (own[level].first != own[0].first) {
                const bool fromWhole = level == 1 || level == kSlots - 1;
                smaller = resized(fromWhole ? whole : smaller, own[level].size, edges);
                upload(buffer_, own[level], smaller, declared[index].flipped);
            }
        }
    }
    texture_ = gl::createTexture(GL_TEXTURE_BUFFER);
    glTextureBuffer(texture_, GL_RGBA32UI, buffer_);
    glBindTextureUnit(0, texture_);
}

}  // namespace salt::inline kit::glsl
