#include "baker/targets/standard/terrain.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "baker/kit/encoding/encode.hpp"
#include "common/cache/level/level.hpp"
#include "common/cache/terrain/terrain_data.hpp"
#include "common/cache/texture/ktx2.hpp"

namespace salt::targets::standard {
namespace {

constexpr const char* kFolder = "level/terrain";
constexpr const char* kAlbedoPath = "level/terrain/albedo.ktx2";
constexpr float kRoughness = 0.9F;

Blob albedoOf(const ReadFile& read) {
    const auto needed = [&](const std::string& path) { return neededFile(read, path); };
    const TerrainData terrain = readTerrain(needed);
    const std::vector<vec3> colours = readCoatColours(terrain, needed);
    Image<vec4> albedo(terrain.maps.width, terrain.maps.height);
    vec4 sum(0);
    for (int y = 0; y < albedo.height; ++y) {
        for (int x = 0; x < albedo.width; ++x) {
            const bool isUsed = terrain.mapAt(kTerrainShapeMap, {x, y})[3] != 0;
            albedo.at(x, y) = isUsed ? vec4(terrain.colourAt({x, y}, colours), 1) : vec4(0);
            sum += albedo.at(x, y) * 0x1p-20F;
        }
    }
    // Small mips reach into what no sheet uses.
    std::ranges::replace(albedo.pixels, vec4(0), sum / std::max(sum.a, 1e-9F));
    using namespace encoding;
    Texture texture = encodeTexture(std::move(albedo), TextureFormat::Rgba8Srgb, Edges::Clamp);
    texture.metadata.set("alpha", "coverage");
    return writeMaster(std::move(texture), Loss::Allowed);
}

}  // namespace

ReadFile withTerrainAlbedo(ReadFile read) {
    const auto made = std::make_shared<std::optional<Blob>>();
    return [read = std::move(read), made](const std::string& path) {
        if (path == kAlbedoPath && !*made) {
            *made = albedoOf(read);
        }
        return path == kAlbedoPath ? *made : read(path);
    };
}

Model withPaintedTerrain(Model model, const ReadFile& read) {
    std::optional<vec2> size;
    for (Node& node : model.nodes) {
        if (readNodeRole(node.extras) != NodeRole::Terrain) {
            continue;
        }
        if (!size) {
            const Texture maps = readKtx2(neededFile(read, kTerrainMapsPath), kTerrainMapsPath, 1);
            size = vec2(maps.width, maps.height);
        }
        for (Primitive& tile : node.primitives) {
            std::vector<Vertex> vertices(tile.vertices.begin(), tile.vertices.end());
            for (Vertex& vertex : vertices) {
                vertex.uv /= *size;
                vertex.colour = {255, 255, 255, 255};
            }
            tile.vertices = std::move(vertices);
            Material& material = model.materials[tile.material];
            material.maps = kFolder;
            material.roughness = kRoughness;
            material.imported = {.sampler = {.wrapU = MapWrap::Clamp, .wrapV = MapWrap::Clamp}};
        }
    }
    return model;
}

std::vector<pipeline::OutputFile> terrainFiles(const ReadFile& read) {
    std::vector<pipeline::OutputFile> files = {{kTerrainPath, neededFile(read, kTerrainPath)},
                                               {kAlbedoPath, neededFile(read, kAlbedoPath)}};
    const Texture maps = readKtx2(neededFile(read, kTerrainMapsPath), kTerrainMapsPath);
    for (int layer = kTerrainTintMap; layer < maps.layers; ++layer) {
        const Blob texels(maps.levels[0].subspan(layer * maps.imageBytes(0), maps.imageBytes(0)),
                          maps.levels[0].owner());
        files.push_back(
            {layer == kTerrainTintMap
                 ? fmt::format("{}/tint.ktx2", kFolder)
                 : fmt::format("{}/weights_{}.ktx2", kFolder, layer - kTerrainFirstWeightMap),
             writeKtx2({.width = maps.width, .height = maps.height, .levels = {texels}})});
    }
    return files;
}

}  // namespace salt::targets::standard
