#include "runtime/engine/assets/textures.hpp"

#include <algorithm>
#include <array>
#include <set>

#include "common/cache/cache.hpp"
#include "common/core/error.hpp"
#include "common/core/messages.hpp"
#include "runtime/engine/assets/software_albedo.hpp"
#include "runtime/engine/assets/software_relief.hpp"
#include "runtime/engine/device/context.hpp"

namespace salt::inline engine::assets {
namespace {

/// Sharper maps would take too much memory unpacked.
constexpr int kLargestUnpacked = 512;
constexpr const char* kEmissionFile = "/emission.ktx2";
constexpr std::array kFiles = {"/albedo.ktx2", "/orm.ktx2", "/normal.ktx2", kEmissionFile};

/// Compressed and with mips as baked maps are, since a software driver compiles each program
/// again for each format that it meets.
Texture flatMap(TextureFormat format, const Bytes& block) {
    Texture texture{.format = format, .width = 2, .height = 2};
    texture.levels = {Bytes(block), Bytes(block)};
    return texture;
}

ivec2 sizeAt(const LayerShape& shape, int level) {
    return glm::max(ivec2(shape.width, shape.height) >> level, 1);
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

}  // namespace

Texture singleTexel(Bytes rgba) {
    Texture texture{.width = 1, .height = 1};
    texture.levels.emplace_back(std::move(rgba));
    return texture;
}

device::Texture uploadTexture(const Texture& texture, Wrap wrap) {
    const auto first = static_cast<int>(
        std::ranges::count_if(texture.levels, [](const Blob& mip) { return mip.empty(); }));
    device::Texture uploaded({.format = static_cast<device::Format>(texture.format),
                              .size = {texture.widthAt(first), texture.heightAt(first)},
                              .levels = static_cast<int>(texture.levels.size()) - first,
                              .layers = texture.layers,
                              .depth = texture.depth > 0 ? texture.depthAt(first) : 0},
                             {.wrap = wrap});
    for (int level = first; level < std::ssize(texture.levels); ++level) {
        const ivec3 size(texture.widthAt(level), texture.heightAt(level),
                         std::max(texture.layers, texture.depthAt(level)));
        uploaded.write(texture.levels[level].data(), size, level - first);
    }
    return uploaded;
}

/// The texels of one layer of a bank, as the device takes them.
struct MaterialMaps::Layer {
    struct Image {
        std::size_t map = 0;
        int level = 0;
        ivec2 size{0};
        ByteView texels;  ///< in `source`, or in one of the next two
        Bytes fitted;
        Bytes unpacked;
    };

    MapSet source;
    std::deque<Image> images;
};

MaterialMaps::MaterialMaps(TextureReader& reader, int largestSide)
    : cache_(reader.cache()), largestSide_(largestSide) {}

MaterialMaps::MapSet MaterialMaps::read(const Cache& cache, const Folder& folder,
                                        std::optional<int> side) {
    // What stands in for a missing map leaves the material's own factors as they are.
    MapSet set{.maps = {flatMap(TextureFormat::Bc3Srgb,
                                {255, 255, 0, 0, 0, 0, 0, 0, 255, 255, 0, 0, 0, 0, 0, 0}),
                        flatMap(TextureFormat::Bc1, {255, 255, 0, 0, 0, 0, 0, 0}),
                        flatMap(TextureFormat::Bc5,
                                {128, 128, 0, 0, 0, 0, 0, 0, 128, 128, 0, 0, 0, 0, 0, 0}),
                        flatMap(TextureFormat::Bc1Srgb, {255, 255, 0, 0, 0, 0, 0, 0})}};
    for (std::size_t map = 0; map < kFiles.size() && !folder.path.empty(); ++map) {
        const std::string path = folder.path + kFiles[map];
        if ((map == 0 && !folder.imported) || cache.has(path)) {
            set.maps[map] = side ? readTexture(cache, path, *side) : readTextureShape(cache, path);
        }
        if (set.maps[map].layers > 0 || set.maps[map].depth > 0) {
            fail("{}: a material's map must be a single image", cache.shownPath(path));
        }
    }
    // A texture's maps are made at one size, but a model's may be of any.
    const int width =
        folder.imported ? 0 : std::ranges::max_element(set.maps, {}, &Texture::width)->width;
    for (std::size_t map = 0; map < kFiles.size(); ++map) {
        set.shapes[map] = layerShapeOf(set.maps[map], width, map == 0 && !folder.imported);
    }
    return set;
}

MaterialMaps::Folder MaterialMaps::folderOf(const Material& material) {
    if (material.maps.empty() || !material.imported) {
        return {material.maps};
    }
    return {material.maps, true, material.imported->sampler.nearest};
}

int MaterialMaps::sideOf(const Folder& folder) const {
    if (folder.keepsEveryMip) {
        return INT_MAX;
    }
    // An atlas's lettering would not survive the cut that a tiling map takes.
    return folder.path.starts_with("atlases/") ? 2 * largestSide_ : largestSide_;
}

MaterialMaps::Form MaterialMaps::formOf(const Folder& folder,
                                        const std::array<LayerShape, 4>& shapes,
                                        float tileSize) const {
    const bool repacks = !folder.imported && device::capabilities().isSoftware;
    return {shapes, sideOf(folder), repacks, largestSide_ <= kLargestUnpacked,
            repacks ? softwareReliefShape(shapes[1], shapes[2], tileSize) : LayerShape()};
}

bool MaterialMaps::Form::lacks(std::size_t map) const {
    // An imported material without maps reads the plain colour's flat ones.
    return relief.levels > 0 && unpacks && (map == 1 || map == 2) && shapes[map].width > 2;
}

void MaterialMaps::add(std::span<const Material> materials) {
    const auto mostLayers = static_cast<std::size_t>(device::capabilities().mostLayers);
    const std::size_t firstNew = banks_.size();
    for (const Material& material : materials) {
        const Folder folder = folderOf(material);
        if (slots_.contains(folder)) {
            continue;
        }
        const MapSet set = read(cache_, folder, std::nullopt);
        const Form form = formOf(folder, set.shapes, set.maps[0].tileSize);
        const auto fits = [&](const Bank& bank) {
            return bank.folders.size() < mostLayers &&
                   bank.folders[0].imported == folder.imported && bank.form.side == form.side &&
                   bank.form.shapes == form.shapes && bank.form.relief == form.relief;
        };
        std::size_t index = firstNew;
        while (index < banks_.size() && !fits(banks_[index])) {
            ++index;
        }
        if (index == banks_.size()) {
            banks_.push_back({.form = form});
        }
        std::vector<Folder>& folders = banks_[index].folders;
        slots_[folder] = {index, static_cast<int>(folders.size()), tileSizeOf(set.maps[0]),
                          cache_.has(folder.path + kEmissionFile)};
        folders.push_back(folder);
    }
    for (std::size_t index = firstNew; index < banks_.size(); ++index) {
        make(banks_[index], errands_);
    }
}

void MaterialMaps::sharpen(int largestSide) {
    if (largestSide <= largestSide_) {
        return;
    }
    uploadAll();
    largestSide_ = largestSide;
    try {
        for (Bank& bank : banks_) {
            const Folder& first = bank.folders[0];
            Bank sharper{bank.folders,
                         formOf(first, bank.form.shapes, slots_.at(first).tileSize.x)};
            Errands errands;
            make(sharper, errands);
            errands.deliverAll();
            bank = std::move(sharper);
        }
    } catch (const Error& error) {
        // It was whole when it was first read, so the cache is being overwritten.
        say("keeping the coarser textures: {}\n", error.what());
    }
}

bool MaterialMaps::replace(std::span<const std::string> paths) {
    std::set<std::string> changed;
    for (const std::string& path : paths) {
        if (!path.starts_with("textures/")) {
            return false;
        }
        changed.insert(path.substr(0, path.rfind('/')));
    }
    std::vector<Errands::Delivery> fresh;
    for (const auto& [folder, slot] : slots_) {
        if (changed.contains(folder.path)) {
            const Bank& bank = banks_[slot.bank];
            MapSet set = read(cache_, folder, bank.form.side);
            if (set.shapes != bank.form.shapes || sideOf(folder) != bank.form.side ||
                tileSizeOf(set.maps[0]) != slot.tileSize) {
                return false;
            }
            fresh.push_back(unpack(std::move(set), bank.form, bank, slot.layer));
        }
    }
    for (const Errands::Delivery& write : fresh) {
        write();
    }
    return true;
}

int MaterialMaps::firstLevel(const Form& form, std::size_t map) {
    const LayerShape& shape = form.shapes[map];
    int first = 0;
    while (first + 1 < shape.levels && std::max(shape.width, shape.height) >> first > form.side) {
        ++first;
    }
    return first;
}

Errands::Delivery MaterialMaps::unpack(MapSet set, const Form& form, const Bank& bank, int layer) {
    const auto made = std::make_shared<Layer>(Layer{std::move(set)});
    for (std::size_t map = 0; map < kFiles.size(); ++map) {
        const LayerShape& shape = form.shapes[map];
        const int first = firstLevel(form, map);
        for (int level = first; level < shape.levels && !form.lacks(map); ++level) {
            Layer::Image& image =
                made->images.emplace_back(Layer::Image{map, level - first, sizeAt(shape, level)});
            image.texels = fittedLevel(made->source.maps[map], shape, level, image.fitted);
            if (map == 0 && form.hasSoftwareAlbedo) {
                image.texels = softwareAlbedo(image.texels, shape.format, image.size.x,
                                              image.size.y, form.unpacks, image.unpacked);
            }
        }
    }
    for (int level = 0; level < form.relief.levels; ++level) {
        Layer::Image& image = made->images.emplace_back(
            Layer::Image{kFiles.size(), level, sizeAt(form.relief, level)});
        image.texels = softwareRelief(made->source.maps[1], made->source.maps[2], image.size.x,
                                      image.size.y, image.unpacked);
    }
    return [made, &bank, layer] {
        for (const Layer::Image& image : made->images) {
            bank.arrays[image.map].write(image.texels.data(), ivec3(image.size, 1), image.level,
                                         layer);
        }
    };
}

void MaterialMaps::make(Bank& bank, Errands& errands) const {
    const int layerCount = static_cast<int>(bank.folders.size());
    for (int layer = 0; layer < layerCount; ++layer) {
        errands.add(
            [&cache = cache_, &bank, folder = bank.folders[layer], form = bank.form, layer] {
                try {
                    MapSet set = read(cache, folder, form.side);
                    if (set.shapes != form.shapes) {
                        fail("{}: changed while it was being read", cache.shownPath(folder.path));
                    }
                    return unpack(std::move(set), form, bank, layer);
                } catch (const Error& error) {
                    throw LateFault(error.what());
                }
            });
    }
    for (std::size_t map = 0; map < kFiles.size(); ++map) {
        if (bank.form.lacks(map)) {
            bank.arrays.emplace_back();
            continue;
        }
        const LayerShape& shape = bank.form.shapes[map];
        const int first = firstLevel(bank.form, map);
        const TextureFormat format = map == 0 && bank.form.hasSoftwareAlbedo
                                         ? softwareAlbedoFormat(shape.format, bank.form.unpacks)
                                         : shape.format;
        bank.arrays.emplace_back(
            device::Texture::Shape{.format = static_cast<device::Format>(format),
                                   .size = sizeAt(shape, first),
                                   .levels = shape.levels - first,
                                   .layers = layerCount});
    }
    if (const LayerShape& relief = bank.form.relief; relief.levels > 0) {
        bank.arrays.emplace_back(device::Texture::Shape{
            .size = sizeAt(relief, 0), .levels = relief.levels, .layers = layerCount});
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
    const Bank& bank = banks_[binding.bank];
    for (int unit = 0; unit < std::ssize(kFiles); ++unit) {
        bank.arrays[unit].bind(unit, unit == 1 || unit == 2 ? samplers.relief : samplers.colours);
    }
    if (bank.form.relief.levels > 0) {
        bank.arrays.back().bind(kReliefUnit, softwareRelief_);
    }
}

}  // namespace salt::inline engine::assets
