#include "runtime/engine/render/terrain_pass.hpp"

#include <algorithm>

#include "common/cache/cache.hpp"
#include "common/cache/terrain/coat.hpp"
#include "common/core/error.hpp"
#include "common/core/messages.hpp"
#include "runtime/engine/assets/software_albedo.hpp"
#include "runtime/engine/device/context.hpp"
#include "runtime/engine/render/uniforms.hpp"

namespace salt::inline engine::render {
namespace {

/// A software driver filters plain bytes three times as fast as blocks.
device::Texture arrayOf(const std::vector<Texture>& layers, int largestSide) {
    const Texture& model = layers.front();
    const int first = model.firstLevelWithin(largestSide);
    const bool unpacks = device::capabilities().isSoftware;
    device::Texture array({.format = unpacks ? Format::Rgba8 : Format::Bc3,
                           .size = {model.widthAt(first), model.heightAt(first)},
                           .levels = static_cast<int>(model.levels.size()) - first,
                           .layers = static_cast<int>(layers.size())});
    Bytes scratch;
    for (int layer = 0; layer < std::ssize(layers); ++layer) {
        for (int level = first; level < std::ssize(model.levels); ++level) {
            const ivec3 size(model.widthAt(level), model.heightAt(level), 1);
            ByteView image = layers[layer].levels[level];
            if (unpacks) {
                image = assets::softwareAlbedo(image, TextureFormat::Bc3Srgb, size.x, size.y, true,
                                               scratch);
            }
            array.write(image.data(), size, level - first, layer);
        }
    }
    return array;
}

}  // namespace

TerrainPass::TerrainPass(Gpu& gpu, assets::TextureReader& reader, bool hasTerrain,
                         const Preset& preset)
    : gpu_(gpu), reader_(reader) {
    if (!hasTerrain) {
        return;
    }
    terrain_ = readTerrainOutline(reader.cache().readJson(kTerrainPath));
    device::Defines defines = {fmt::format("WEIGHT_MAPS {}", terrain_.weightMaps())};
    if (std::ranges::any_of(terrain_.coats, &TerrainCoat::runsAlong)) {
        defines.emplace_back("ROADS");
    }
    programs_ = &gpu.buildVariants("shaders/render/terrain.vert.glsl",
                                   "shaders/render/terrain.frag.glsl", defines);
    reader.expect(kTerrainMapsPath);
    reader.expect(kTerrainRoadsPath);
    for (const TerrainCoat& coat : terrain_.coats) {
        reader.expect(coatColourPath(coat.material), preset.textureSide);
        reader.expect(coatReliefPath(coat.material), preset.textureSide);
    }
}

void TerrainPass::loadMaps() {
    const Texture maps = reader_.take(kTerrainMapsPath);
    checkTerrainMaps(terrain_, maps);
    maps_ = assets::uploadTexture(maps, assets::Wrap::Clamp);
    mapScales_ = {1.0F / vec2(maps.width, maps.height), terrain_.roadSpan};
    const bool hasRoads = std::ranges::any_of(terrain_.coats, &TerrainCoat::runsAlong);
    roads_ = assets::uploadTexture(
        hasRoads ? reader_.take(kTerrainRoadsPath) : assets::singleTexel(Bytes(4)),
        assets::Wrap::Clamp);
}

void TerrainPass::loadCoats(int largestSide) {
    std::vector<Texture> colours;
    std::vector<Texture> reliefs;
    const auto take = [&](const std::string& path) {
        Texture map = reader_.take(path, largestSide);
        const Texture& model = colours.empty() ? map : colours.front();
        if (map.format != TextureFormat::Bc3 || map.layers + map.depth > 0 || map.faces > 1 ||
            map.width != model.width || map.height != model.height ||
            map.levels.size() != model.levels.size()) {
            fail("{}: it is not like the terrain's other maps", reader_.cache().shownPath(path));
        }
        return map;
    };
    std::vector<vec4> shapes;
    std::vector<vec4> traits;
    for (const TerrainCoat& coat : terrain_.coats) {
        colours.push_back(take(coatColourPath(coat.material)));
        reliefs.push_back(take(coatReliefPath(coat.material)));
        const Value& about = colours.back().metadata;
        shapes.emplace_back(about["repeats"].vec2(), coat.runsAlong ? 0 : coat.upright,
                            about["mean_green"].number());
        traits.emplace_back(about["variation"].number(), about["wetness"].number(),
                            about["porosity"].number(), 0);
    }
    colours_ = arrayOf(colours, largestSide);
    reliefs_ = arrayOf(reliefs, largestSide);
    coatShapes_ = std::move(shapes);
    coatTraits_ = std::move(traits);
}

void TerrainPass::setPreset(const Preset& preset) {
    if (programs_ == nullptr) {
        return;
    }
    if (coatSide_ == 0) {
        loadMaps();
        loadCoats(preset.textureSide);
    } else if (preset.textureSide > coatSide_) {
        try {
            loadCoats(preset.textureSide);
        } catch (const Error& error) {
            // They were whole when they were first read, so the cache is being overwritten.
            say("keeping the coarser terrain: {}\n", error.what());
        }
    }
    coatSide_ = std::max(coatSide_, preset.textureSide);
    lean_ = preset.lean;
    device::Sampling sampling = samplingOf(preset);
    // The shader chooses a coat's mip itself where there is no anisotropic filter.
    const float bias = std::exchange(sampling.mipBias, 0);
    coatSampler_ = device::Sampler(sampling);
    sampling.wrap = device::Wrap::Clamp;
    sampling.mipBias = bias - 1;
    mapSampler_ = device::Sampler(sampling);
}

void TerrainPass::draw(const DrawList& list, const assets::MaterialMaps& maps) const {
    if (programs_ == nullptr) {
        return;
    }
    const Program& program = lean_ ? programs_->lean : programs_->full;
    Gpu::use(program, Blend::Off, Depth::TestAndWrite);
    program.set("mapScales", mapScales_);
    program.set("coatShapes", coatShapes_);
    program.set("coatTraits", coatTraits_);
    maps_.bind(kTerrainMapsUnit, mapSampler_);
    roads_.bind(kTerrainRoadsUnit);
    colours_.bind(kCoatColoursUnit, coatSampler_);
    reliefs_.bind(kCoatReliefsUnit, coatSampler_);
    list.draw(gpu_, maps, Technique::Terrain);
}

}  // namespace salt::inline engine::render
