#include "runtime/engine/assets/textures.hpp"

#include <epoxy/gl.h>

#include <algorithm>
#include <array>

#include "common/cache/cache.hpp"
#include "common/cache/texture/ktx2.hpp"
#include "common/core/messages.hpp"

namespace salt::inline engine::assets {
namespace {

/// OpenGL 4.5 promises 2,048.
constexpr std::size_t kMaxLayers = 2048;

struct GlFormat {
    GLenum internal = 0;
    GLenum channels = 0;
    GLenum type = 0;
};

GlFormat glFormat(TextureFormat format) {
    switch (format) {
        case TextureFormat::R8:
            return {GL_R8, GL_RED, GL_UNSIGNED_BYTE};
        case TextureFormat::Rg8:
            return {GL_RG8, GL_RG, GL_UNSIGNED_BYTE};
        case TextureFormat::Rgba8Linear:
            return {GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE};
        case TextureFormat::Rgba8Srgb:
            return {GL_SRGB8_ALPHA8, GL_RGBA, GL_UNSIGNED_BYTE};
        case TextureFormat::R16:
            return {GL_R16, GL_RED, GL_UNSIGNED_SHORT};
        case TextureFormat::Rgba16:
            return {GL_RGBA16, GL_RGBA, GL_UNSIGNED_SHORT};
        case TextureFormat::Rgba16F:
            return {GL_RGBA16F, GL_RGBA, GL_HALF_FLOAT};
        case TextureFormat::R32Ui:
            return {GL_R32UI, GL_RED_INTEGER, GL_UNSIGNED_INT};
        case TextureFormat::Bc1:
            return {GL_COMPRESSED_RGB_S3TC_DXT1_EXT};
        case TextureFormat::Bc1Srgb:
            return {GL_COMPRESSED_SRGB_S3TC_DXT1_EXT};
        case TextureFormat::Bc3:
            return {GL_COMPRESSED_RGBA_S3TC_DXT5_EXT};
        case TextureFormat::Bc3Srgb:
            return {GL_COMPRESSED_SRGB_ALPHA_S3TC_DXT5_EXT};
        case TextureFormat::Bc4:
            return {GL_COMPRESSED_RED_RGTC1};
        case TextureFormat::Bc5:
            return {GL_COMPRESSED_RG_RGTC2};
    }
    fail("unknown texture format {}", static_cast<unsigned>(format));
}

int firstLevel(const Texture& texture, int largestSide) {
    int level = 0;
    while (level + 1 < std::ssize(texture.levels) &&
           std::max(texture.widthAt(level), texture.heightAt(level)) > largestSide) {
        ++level;
    }
    return level;
}

gl::Texture allocate(GLenum target, const Texture& shape, int first, int slices) {
    gl::Texture texture = gl::createTexture(target);
    const int levels = static_cast<int>(shape.levels.size()) - first;
    const GLenum format = glFormat(shape.format).internal;
    if (target == GL_TEXTURE_2D) {
        glTextureStorage2D(texture, levels, format, shape.widthAt(first), shape.heightAt(first));
    } else {
        glTextureStorage3D(texture, levels, format, shape.widthAt(first), shape.heightAt(first),
                           slices);
    }
    return texture;
}

void fill(GLuint name, GLenum target, const Texture& texture, int first, int firstSlice) {
    const GlFormat format = glFormat(texture.format);
    const bool compressed = formatInfo(texture.format).compressed();
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    for (int level = first; level < std::ssize(texture.levels); ++level) {
        const int mip = level - first;
        const int width = texture.widthAt(level);
        const int height = texture.heightAt(level);
        const int slices = std::max(texture.layers, texture.depthAt(level));
        const void* data = texture.levels[level].data();
        const auto bytes = static_cast<GLsizei>(texture.levels[level].size());
        if (target == GL_TEXTURE_2D && compressed) {
            glCompressedTextureSubImage2D(name, mip, 0, 0, width, height, format.internal, bytes,
                                          data);
        } else if (target == GL_TEXTURE_2D) {
            glTextureSubImage2D(name, mip, 0, 0, width, height, format.channels, format.type, data);
        } else if (compressed) {
            glCompressedTextureSubImage3D(name, mip, 0, 0, firstSlice, width, height, slices,
                                          format.internal, bytes, data);
        } else {
            glTextureSubImage3D(name, mip, 0, 0, firstSlice, width, height, slices, format.channels,
                                format.type, data);
        }
    }
}

/// Compressed and with mips as baked maps are, since a software driver compiles each program
/// again for each format that it meets.
Texture flatMap(TextureFormat format, const Bytes& block) {
    Texture texture{.format = format, .width = 2, .height = 2};
    texture.levels = {Bytes(block), Bytes(block)};
    return texture;
}

bool sameShape(const Texture& a, const Texture& b) {
    return a.format == b.format && a.width == b.width && a.height == b.height &&
           a.levels.size() == b.levels.size();
}

}  // namespace

Texture singleTexel(Bytes rgba) {
    Texture texture{.width = 1, .height = 1};
    texture.levels.emplace_back(std::move(rgba));
    return texture;
}

Texture readTexture(const Cache& cache, std::string_view path) {
    Texture texture = readKtx2(cache.read(path), cache.shownPath(path));
    if (texture.faces != 1 || (texture.layers > 0 && texture.depth > 0)) {
        fail("{}: cube maps and arrays of volumes are not drawn", cache.shownPath(path));
    }
    return texture;
}

gl::Texture uploadTexture(const Texture& texture, Wrap wrap, int largestSide) {
    const GLenum flatTarget = texture.layers > 0 ? GL_TEXTURE_2D_ARRAY : GL_TEXTURE_2D;
    const GLenum target = texture.depth > 0 ? GL_TEXTURE_3D : flatTarget;
    const int first = firstLevel(texture, largestSide);
    gl::Texture uploaded =
        allocate(target, texture, first, std::max(texture.layers, texture.depthAt(first)));
    fill(uploaded, target, texture, first, 0);

    const bool mipmapped = first + 1 < std::ssize(texture.levels);
    glTextureParameteri(uploaded, GL_TEXTURE_MIN_FILTER,
                        mipmapped ? GL_LINEAR_MIPMAP_LINEAR : GL_LINEAR);
    for (const GLenum axis : {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T, GL_TEXTURE_WRAP_R}) {
        glTextureParameteri(uploaded, axis, wrap == Wrap::Repeat ? GL_REPEAT : GL_CLAMP_TO_EDGE);
    }
    return uploaded;
}

MaterialMaps::MaterialMaps(const Cache& cache, int largestSide)
    : cache_(cache), largestSide_(largestSide) {}

MaterialMaps::MapSet MaterialMaps::read(const std::string& folder) const {
    // What stands in for a missing map leaves the material's own factors as they are.
    MapSet maps = {
        flatMap(TextureFormat::Bc3Srgb, {255, 255, 0, 0, 0, 0, 0, 0, 255, 255, 0, 0, 0, 0, 0, 0}),
        flatMap(TextureFormat::Bc1, {255, 255, 0, 0, 0, 0, 0, 0}),
        flatMap(TextureFormat::Bc5, {128, 128, 0, 0, 0, 0, 0, 0, 128, 128, 0, 0, 0, 0, 0, 0})};
    constexpr std::array kFiles = {"/albedo.ktx2", "/orm.ktx2", "/normal.ktx2"};
    for (std::size_t map = 0; map < kFiles.size() && !folder.empty(); ++map) {
        const std::string path = folder + kFiles[map];
        if (map == 0 || cache_.has(path)) {
            maps[map] = readTexture(cache_, path);
        }
        if (maps[map].layers > 0 || maps[map].depth > 0) {
            fail("{}: a material's map must be a single image", cache_.shownPath(path));
        }
        // So that the whole file need not wait in memory for the rest of its bank.
        const int first = firstLevel(maps[map], sideOf(folder));
        for (int level = 0; first > 0 && level < std::ssize(maps[map].levels); ++level) {
            Blob& mip = maps[map].levels[level];
            mip = level < first ? Bytes() : Bytes(mip.begin(), mip.end());
        }
    }
    return maps;
}

int MaterialMaps::sideOf(const std::string& folder) const {
    // An atlas's lettering would not survive the cut that a tiling map takes.
    return folder.starts_with("atlases/") ? 2 * largestSide_ : largestSide_;
}

void MaterialMaps::add(std::span<const std::string> folders) {
    const std::size_t firstNew = banks_.size();
    std::vector<std::vector<MapSet>> waiting;  // for each new bank
    for (const std::string& folder : folders) {
        if (slots_.contains(folder)) {
            continue;
        }
        MapSet maps = read(folder);
        const auto fits = [&](std::size_t index) {
            return waiting[index].size() < kMaxLayers &&
                   sideOf(banks_[firstNew + index].folders[0]) == sideOf(folder) &&
                   std::equal(maps.begin(), maps.end(), waiting[index][0].begin(), sameShape);
        };
        std::size_t index = 0;
        while (index < waiting.size() && !fits(index)) {
            ++index;
        }
        waiting.resize(std::max(waiting.size(), index + 1));
        banks_.resize(firstNew + waiting.size());
        slots_[folder] = {firstNew + index, static_cast<int>(waiting[index].size()),
                          maps[0].tileSize};
        banks_[firstNew + index].folders.push_back(folder);
        waiting[index].push_back(std::move(maps));
    }
    for (std::size_t index = 0; index < waiting.size(); ++index) {
        upload(banks_[firstNew + index], std::move(waiting[index]));
    }
}

void MaterialMaps::sharpen(int largestSide) {
    if (largestSide <= largestSide_) {
        return;
    }
    largestSide_ = largestSide;
    try {
        for (Bank& bank : banks_) {
            std::vector<MapSet> layers;
            for (const std::string& folder : bank.folders) {
                layers.push_back(read(folder));
            }
            upload(bank, std::move(layers));
        }
    } catch (const Error& error) {
        // It was whole when it was first read, so the cache is being overwritten.
        say("keeping the coarser textures: {}\n", error.what());
    }
}

void MaterialMaps::upload(Bank& bank, std::vector<MapSet> layers) const {
    bank.arrays.clear();
    const int layerCount = static_cast<int>(layers.size());
    for (std::size_t map = 0; map < layers[0].size(); ++map) {
        const Texture& shape = layers[0][map];
        const int first = firstLevel(shape, sideOf(bank.folders[0]));
        bank.arrays.push_back(allocate(GL_TEXTURE_2D_ARRAY, shape, first, layerCount));
        for (int layer = 0; layer < layerCount; ++layer) {
            fill(bank.arrays.back(), GL_TEXTURE_2D_ARRAY, layers[layer][map], first, layer);
        }
    }
}

void MaterialMaps::bind(std::size_t bank) const {
    GLuint unit = 0;
    for (const gl::Texture& array : banks_[bank].arrays) {
        glBindTextureUnit(unit++, array);
    }
}

}  // namespace salt::inline engine::assets
