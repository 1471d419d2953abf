#include "runtime/engine/assets/textures.hpp"

#include <algorithm>
#include <array>

#include "common/cache/cache.hpp"
#include "common/cache/texture/ktx2.hpp"
#include "common/core/error.hpp"
#include "common/core/messages.hpp"
#include "runtime/engine/device/context.hpp"

namespace salt::inline engine::assets {
namespace {

constexpr const char* kEmissionFile = "/emission.ktx2";

int firstLevel(const Texture& texture, int largestSide) {
    int level = 0;
    while (level + 1 < std::ssize(texture.levels) &&
           std::max(texture.widthAt(level), texture.heightAt(level)) > largestSide) {
        ++level;
    }
    return level;
}

/// Of its mips from `first` on.
device::Texture::Shape shapeOf(const Texture& texture, int first) {
    return {.format = static_cast<device::Format>(texture.format),
            .size = {texture.widthAt(first), texture.heightAt(first)},
            .levels = static_cast<int>(texture.levels.size()) - first,
            .layers = texture.layers,
            .depth = texture.depth > 0 ? texture.depthAt(first) : 0};
}

void fill(const device::Texture& uploaded, const Texture& texture, int first, int firstSlice) {
    for (int level = first; level < std::ssize(texture.levels); ++level) {
        const ivec3 size(texture.widthAt(level), texture.heightAt(level),
                         std::max(texture.layers, texture.depthAt(level)));
        uploaded.write(texture.levels[level].data(), size, level - first, firstSlice);
    }
}

/// Compressed and with mips as baked maps are, since a software driver compiles each program
/// again for each format that it meets.
Texture flatMap(TextureFormat format, const Bytes& block) {
    Texture texture{.format = format, .width = 2, .height = 2};
    texture.levels = {Bytes(block), Bytes(block)};
    return texture;
}

vec2 tileSizeOf(const Texture& texture) {
    const Value* height = texture.metadata.find("tile_height");
    if (height != nullptr && height->number() <= 0) {
        height->fail("a tile's height must be above 0");
    }
    return {texture.tileSize, height != nullptr ? height->number() : texture.tileSize};
}

device::Sampling adapted(device::Sampling sampling, const MapSampler& sampler) {
    constexpr std::array kWraps = {Wrap::Repeat, Wrap::Clamp, Wrap::Mirror};
    if (sampler.nearest) {
        sampling = {device::Filter::Blocky};
    }
    sampling.wrap = kWraps.at(static_cast<std::size_t>(sampler.wrapU));
    sampling.wrapDown = kWraps.at(static_cast<std::size_t>(sampler.wrapV));
    return sampling;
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

device::Texture uploadTexture(const Texture& texture, Wrap wrap, int largestSide) {
    const int first = firstLevel(texture, largestSide);
    device::Texture uploaded(shapeOf(texture, first), {.wrap = wrap});
    fill(uploaded, texture, first, 0);
    return uploaded;
}

MaterialMaps::MaterialMaps(const Cache& cache, int largestSide)
    : cache_(cache), largestSide_(largestSide) {}

MaterialMaps::MapSet MaterialMaps::read(const Folder& folder) const {
    // What stands in for a missing map leaves the material's own factors as they are.
    MapSet maps = {
        flatMap(TextureFormat::Bc3Srgb, {255, 255, 0, 0, 0, 0, 0, 0, 255, 255, 0, 0, 0, 0, 0, 0}),
        flatMap(TextureFormat::Bc1, {255, 255, 0, 0, 0, 0, 0, 0}),
        flatMap(TextureFormat::Bc5, {128, 128, 0, 0, 0, 0, 0, 0, 128, 128, 0, 0, 0, 0, 0, 0}),
        flatMap(TextureFormat::Bc1Srgb, {255, 255, 0, 0, 0, 0, 0, 0})};
    constexpr std::array kFiles = {"/albedo.ktx2", "/orm.ktx2", "/normal.ktx2", kEmissionFile};
    for (std::size_t map = 0; map < kFiles.size() && !folder.path.empty(); ++map) {
        const std::string path = folder.path + kFiles[map];
        if ((map == 0 && folder.needsAlbedo) || cache_.has(path)) {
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

MaterialMaps::Folder MaterialMaps::folderOf(const Material& material) {
    if (material.maps.empty() || !material.imported) {
        return {material.maps};
    }
    return {material.maps, false, material.imported->sampler.nearest};
}

int MaterialMaps::sideOf(const Folder& folder) const {
    if (folder.keepsEveryMip) {
        return INT_MAX;
    }
    // An atlas's lettering would not survive the cut that a tiling map takes.
    return folder.path.starts_with("atlases/") ? 2 * largestSide_ : largestSide_;
}

void MaterialMaps::add(std::span<const Material> materials) {
    const auto mostLayers = static_cast<std::size_t>(device::capabilities().mostLayers);
    const std::size_t firstNew = banks_.size();
    std::vector<std::vector<MapSet>> waiting;  // for each new bank
    for (const Material& material : materials) {
        const Folder folder = folderOf(material);
        if (slots_.contains(folder)) {
            continue;
        }
        MapSet maps = read(folder);
        const auto fits = [&](std::size_t index) {
            return waiting[index].size() < mostLayers &&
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
                          tileSizeOf(maps[0]), cache_.has(folder.path + kEmissionFile)};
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
            for (const Folder& folder : bank.folders) {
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
        const int first = firstLevel(layers[0][map], sideOf(bank.folders[0]));
        device::Texture::Shape shape = shapeOf(layers[0][map], first);
        shape.layers = layerCount;
        bank.arrays.emplace_back(shape);
        for (int layer = 0; layer < layerCount; ++layer) {
            fill(bank.arrays.back(), layers[layer][map], first, layer);
        }
    }
}

void MaterialMaps::setSampling(const device::Sampling& albedo, const device::Sampling& relief) {
    constexpr std::array kWraps = {MapWrap::Repeat, MapWrap::Clamp, MapWrap::Mirror};
    for (const bool nearest : {false, true}) {
        for (const MapWrap across : kWraps) {
            for (const MapWrap down : kWraps) {
                const MapSampler sampler{nearest, across, down};
                samplers_.insert_or_assign(sampler,
                                           Samplers{device::Sampler(adapted(albedo, sampler)),
                                                    device::Sampler(adapted(relief, sampler))});
            }
        }
    }
}

void MaterialMaps::bind(const Binding& binding) const {
    const Samplers& samplers = samplers_.at(binding.sampler);
    for (int unit = 0; const device::Texture& array : banks_[binding.bank].arrays) {
        array.bind(unit, unit == 1 || unit == 2 ? samplers.relief : samplers.colours);
        ++unit;
    }
}

}  // namespace salt::inline engine::assets
