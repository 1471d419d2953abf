#include "common/cache/terrain/terrain_data.hpp"

#include <algorithm>
#include <cstring>

#include "common/cache/model/material.hpp"
#include "common/cache/texture/ktx2.hpp"
#include "common/core/error.hpp"
#include "common/core/json.hpp"

namespace salt::inline cache {
namespace {

constexpr float kFarthest = 1e6F;  // metres

Value write(const TerrainSheet& sheet) {
    return Value::table({{"origin", sheet.origin},
                         {"spacing", sheet.spacing},
                         {"points", Value::list({sheet.points.x, sheet.points.y})},
                         {"corner", Value::list({sheet.corner.x, sheet.corner.y})}});
}

Value write(const TerrainCoat& coat) {
    return Value::table({{"layer", coat.layer},
                         {"material", coat.material},
                         {"surface", surfaceTypeNames()[static_cast<std::size_t>(coat.surface)]},
                         {"runs_along", coat.runsAlong},
                         {"upright", coat.upright}});
}

Value write(const TerrainRoad& road) {
    return Value::table({{"name", road.name},
                         {"points", Value::listOf(road.points)},
                         {"width", road.width},
                         {"shoulder", road.shoulder}});
}

Value write(const TerrainPlot& plot) {
    return Value::table({{"name", plot.name},
                         {"centre", plot.centre},
                         {"half", plot.half},
                         {"radius", plot.radius},
                         {"right", plot.right},
                         {"shoulder", plot.shoulder},
                         {"height", plot.height}});
}

template <typename Item>
Value writeAll(const std::vector<Item>& items) {
    Value list = Value::list();
    for (const Item& item : items) {
        list.push(write(item));
    }
    return list;
}

ivec2 readTexel(const Value& pair) {
    if (pair.items().size() != 2) {
        pair.fail("expected two whole numbers");
    }
    return {pair.items()[0].index(kLargestTextureSide), pair.items()[1].index(kLargestTextureSide)};
}

TerrainSheet readSheet(const Value& value) {
    const TerrainSheet sheet{value["origin"].vec2(), value["spacing"].number(),
                             readTexel(value["points"]), readTexel(value["corner"])};
    if (std::min(sheet.points.x, sheet.points.y) < 2 || sheet.spacing < 1 / kFarthest ||
        std::max({sheet.spacing, std::abs(sheet.origin.x), std::abs(sheet.origin.y)}) > kFarthest) {
        value.fail("a sheet has no area, or lies too far out");
    }
    return sheet;
}

TerrainCoat readCoat(const Value& value) {
    return {value["layer"].text(), value["material"].text(), readSurfaceType(value["surface"]),
            value["runs_along"].flag(), value["upright"].number()};
}

TerrainRoad readRoad(const Value& value) {
    TerrainRoad road{value["name"].text(), {}, value["width"].number(), value["shoulder"].number()};
    for (const Value& point : value["points"].items()) {
        road.points.push_back(point.vec3());
    }
    return road;
}

TerrainPlot readPlot(const Value& value) {
    return {value["name"].text(),     value["centre"].vec3(), value["half"].vec2(),
            value["radius"].number(), value["right"].vec2(),  value["shoulder"].number(),
            value["height"].number()};
}

template <typename Item>
std::vector<Item> readAll(const Value& list, Item (*read)(const Value&)) {
    std::vector<Item> items;
    for (const Value& item : list.items()) {
        items.push_back(read(item));
    }
    return items;
}

template <typename Texel>
Texel texelOf(const Texture& texture, int layer, ivec2 at) {
    const std::size_t row = static_cast<std::size_t>(layer) * texture.height + at.y;
    Texel texel{};
    std::memcpy(&texel, &texture.levels[0][(row * texture.width + at.x) * sizeof texel],
                sizeof texel);
    return texel;
}

}  // namespace

float TerrainPlot::distanceTo(vec2 place) const {
    const vec2 offset = place - vec2(centre.x, centre.z);
    const vec2 own(glm::dot(offset, right), glm::dot(offset, {-right.y, right.x}));
    const vec2 over = glm::abs(own) - half;
    return glm::length(glm::max(over, 0.0F)) + std::min(std::max(over.x, over.y), 0.0F) - radius;
}

float TerrainPlot::distanceTo(vec3 point) const {
    const float inPlan = distanceTo(vec2(point.x, point.z));
    const float rise = point.y - centre.y;
    return height > 0 ? std::max({inPlan, -rise, rise - height}) : inPlan;
}

const TerrainSheet& TerrainData::sheetAt(vec2 place) const {
    return *std::find_if(sheets.begin(), sheets.end() - 1, [&](const TerrainSheet& sheet) {
        return glm::clamp(place, sheet.origin, sheet.end()) == place;
    });
}

float TerrainData::heightAt(ivec2 texel) const {
    return low + static_cast<float>(texelOf<std::uint32_t>(heights, 0, texel)) * kTerrainHeightStep;
}

Rgba8 TerrainData::mapAt(int map, ivec2 texel) const {
    return texelOf<Rgba8>(maps, map, texel);
}

vec3 TerrainData::normalAt(ivec2 texel) const {
    const Rgba8 shape = mapAt(kTerrainShapeMap, texel);
    const vec2 tilt = (vec2(shape[0], shape[1]) - 128.0F) / 127.0F;
    return glm::normalize(vec3(tilt.x, 1 - std::abs(tilt.x) - std::abs(tilt.y), tilt.y));
}

float TerrainData::weightAt(std::size_t coat, ivec2 texel) const {
    const int map = kTerrainFirstWeightMap + static_cast<int>(coat / 4);
    return static_cast<float>(mapAt(map, texel)[coat % 4]) / 255;
}

vec3 TerrainData::colourAt(ivec2 texel, std::span<const vec3> coatColours) const {
    vec4 sum(0, 0, 0, 1e-12F);
    for (std::size_t coat = 0; coat < std::min(coats.size(), coatColours.size()); ++coat) {
        // Blending by height lets the heavier coat win nearly everywhere.
        const float weight = weightAt(coat, texel);
        sum += vec4(coatColours[coat], 1) * (weight * weight * weight);
    }
    const Rgba8 bytes = mapAt(kTerrainTintMap, texel);
    const vec3 root = vec3(bytes[0], bytes[1], bytes[2]) / 255.0F;
    return vec3(sum) / sum.w * (2.0F * root * root);
}

Value toValue(const TerrainData& terrain) {
    return Value::table({{"format", 1},
                         {"sheets", writeAll(terrain.sheets)},
                         {"coats", writeAll(terrain.coats)},
                         {"roads", writeAll(terrain.roads)},
                         {"pads", writeAll(terrain.pads)},
                         {"holes", writeAll(terrain.holes)},
                         {"low", terrain.low},
                         {"road_span", terrain.roadSpan}});
}

TerrainData readTerrainOutline(const Value& document) {
    checkFormat(document, 1);
    TerrainData terrain{.sheets = readAll(document["sheets"], readSheet),
                        .coats = readAll(document["coats"], readCoat),
                        .roads = readAll(document["roads"], readRoad),
                        .pads = readAll(document["pads"], readPlot),
                        .holes = readAll(document["holes"], readPlot),
                        .low = document["low"].number(),
                        .roadSpan = document["road_span"].vec2()};
    if (terrain.sheets.empty() || terrain.coats.empty() ||
        terrain.coats.size() > kMostTerrainCoats) {
        document.fail(
            fmt::format("a terrain needs a sheet, and from 1 to {} coats", kMostTerrainCoats));
    }
    return terrain;
}

void checkTerrainMaps(const TerrainData& terrain, const Texture& maps) {
    const auto fits = [&](const TerrainSheet& sheet) {
        const ivec2 end = sheet.corner + sheet.points;
        return end.x <= maps.width && end.y <= maps.height;
    };
    if (maps.format != TextureFormat::Rgba8Linear || maps.faces != 1 ||
        maps.layers != kTerrainFirstWeightMap + terrain.weightMaps() ||
        !std::ranges::all_of(terrain.sheets, fits)) {
        fail("{}: it does not match {}", kTerrainMapsPath, kTerrainPath);
    }
}

TerrainData readTerrain(const std::function<Blob(const std::string& path)>& read) {
    TerrainData terrain = readTerrainOutline(parseJson(asText(read(kTerrainPath)), kTerrainPath));
    terrain.maps = readKtx2(read(kTerrainMapsPath), kTerrainMapsPath);
    checkTerrainMaps(terrain, terrain.maps);
    terrain.heights = readKtx2(read(kTerrainHeightsPath), kTerrainHeightsPath);
    if (terrain.heights.format != TextureFormat::R32Ui ||
        terrain.heights.width != terrain.maps.width ||
        terrain.heights.height != terrain.maps.height) {
        fail("{}: it does not match {}", kTerrainHeightsPath, kTerrainMapsPath);
    }
    return terrain;
}

std::vector<vec3> readCoatColours(const TerrainData& terrain,
                                  const std::function<Blob(const std::string& path)>& read) {
    std::vector<vec3> colours;
    for (const TerrainCoat& coat : terrain.coats) {
        const std::string path = "materials/" + coat.material + ".json";
        colours.push_back(readMaterial(parseJson(asText(read(path)), path)).colour);
    }
    return colours;
}

}  // namespace salt::inline cache
