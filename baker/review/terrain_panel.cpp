#include "baker/review/terrain_panel.hpp"

#include <fmt/core.h>

#include "baker/review/sheet.hpp"
#include "common/cache/terrain/terrain.hpp"
#include "common/image/colour.hpp"

namespace salt::review {
namespace {

constexpr int kCellsAView = 2;
constexpr Rgba8 kNoGround = {0, 0, 0, 255};

struct Swatch {
    const char* name;
    std::uint32_t colour;
};

constexpr std::array<Swatch, kMostTerrainCoats> kSwatches = {{{"grey", 0xA0A0A0},
                                                              {"green", 0x4FB04A},
                                                              {"orange", 0xF08C28},
                                                              {"blue", 0x3C78E6},
                                                              {"red", 0xDC3232},
                                                              {"yellow", 0xF0E040},
                                                              {"violet", 0x9A50D2},
                                                              {"cyan", 0x46D8DC},
                                                              {"pink", 0xF596C8},
                                                              {"brown", 0x82502A},
                                                              {"white", 0xFFFFFF},
                                                              {"navy", 0x202878}}};

}  // namespace

vec2 placeInRelief(const TerrainSheet& sheet, int side, ivec2 pixel) {
    const vec2 size = sheet.end() - sheet.origin;
    return sheet.origin + size / 2.0F +
           ((vec2(pixel) + 0.5F) / static_cast<float>(side) - 0.5F) * std::max(size.x, size.y);
}

Image<Rgba8> drawRelief(const TerrainData& terrain, const TerrainSheet& sheet, int side,
                        std::span<const vec3> coatColours) {
    const Terrain ground(std::make_shared<TerrainData>(terrain));
    const vec3 toLight = glm::normalize(vec3(-1, 1.1F, -1));
    Image<Rgba8> picture(side, side, kNoGround);
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x) {
            const vec2 place = placeInRelief(sheet, side, {x, y});
            if (!ground.covers(place)) {
                continue;
            }
            const TerrainSheet& finest = terrain.sheetAt(place);
            const ivec2 point = glm::clamp(glm::round((place - finest.origin) / finest.spacing),
                                           vec2(0), vec2(finest.points - 1));
            const vec3 normal = ground.normal(place);
            const vec3 light = terrain.colourAt(finest.corner + point, coatColours) *
                               (0.2F * normal.y + 1.5F * std::max(glm::dot(normal, toLight), 0.0F));
            picture.at(x, y) = {toByte(linearToSrgb(light.r)), toByte(linearToSrgb(light.g)),
                                toByte(linearToSrgb(light.b)), 255};
        }
    }
    return picture;
}

Panel drawTerrainPanel(const AssetView& asset, int cell) {
    const TerrainData terrain = readTerrain(asset.read);
    const std::vector<vec3> colours = readCoatColours(terrain, asset.read);
    const TerrainSheet& finest = terrain.sheets.front();
    const vec2 size = finest.end() - finest.origin;
    const int side = kCellsAView * cell;
    Panel panel{{side * (terrain.sheets.size() > 1 ? 3 : 2), side, kNoGround},
                fmt::format("{:.0f} x {:.0f} m at {:g} m", size.x, size.y, finest.spacing)};
    std::vector<vec3> bright;
    for (const TerrainCoat& coat : terrain.coats) {
        const Swatch& swatch = kSwatches.at(bright.size());
        bright.push_back(0.7F * hexColour(swatch.colour));
        panel.caption +=
            fmt::format("; {}: {}", swatch.name, coat.layer.empty() ? coat.material : coat.layer);
    }
    paste(panel.picture, drawRelief(terrain, finest, side, colours), {0, 0});
    paste(panel.picture, drawRelief(terrain, finest, side, bright), {side, 0});
    if (terrain.sheets.size() > 1) {
        paste(panel.picture, drawRelief(terrain, terrain.sheets.back(), side, colours),
              {2 * side, 0});
    }
    return panel;
}

}  // namespace salt::review
