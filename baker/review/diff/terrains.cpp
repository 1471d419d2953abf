#include <fmt/core.h>

#include "baker/review/diff/comparison.hpp"
#include "baker/review/terrain_panel.hpp"
#include "common/cache/terrain/terrain.hpp"

namespace salt::review::diff {
namespace {

constexpr int kFigureSide = 640;
constexpr float kHottest = 2;  // metres

}  // namespace

Comparison compareTerrains(const Version& before, const Version& after, const Options& options) {
    const Terrain old(std::make_shared<TerrainData>(readTerrain(before.readSibling)));
    const Terrain now(std::make_shared<TerrainData>(readTerrain(after.readSibling)));
    const auto riseAt = [&](vec2 place) { return now.height(place) - old.height(place); };
    double area = 0;
    double moved = 0;
    float furthest = 0;
    vec2 where(0);
    for (const TerrainSheet& sheet : now.data()->sheets) {
        for (ivec2 at(0); at.y < sheet.points.y; ++at.y) {
            for (at.x = 0; at.x < sheet.points.x; ++at.x) {
                const vec2 place = sheet.origin + vec2(at) * sheet.spacing;
                if (&now.data()->sheetAt(place) != &sheet) {
                    continue;
                }
                const float rise = riseAt(place);
                area += sheet.spacing * sheet.spacing;
                moved +=
                    std::abs(rise) > 2 * kTerrainHeightStep ? sheet.spacing * sheet.spacing : 0;
                if (std::abs(rise) > std::abs(furthest)) {
                    furthest = rise;
                    where = place;
                }
            }
        }
    }
    Comparison result{
        .measures = Value::table(
            {{"changed_share", moved / area}, {"distance", std::abs(furthest)}, {"at", where}}),
        .summary =
            fmt::format("{:.0f} m2 moved; it {} most at [{:.1f}, {:.1f}], by {:.2f} m", moved,
                        furthest < 0 ? "fell" : "rose", where.x, where.y, std::abs(furthest)),
        .visibility = std::abs(furthest) / kHottest,
        .isTolerated =
            options.tolerances.distance && std::abs(furthest) <= *options.tolerances.distance};
    if (options.drawFigures) {
        const TerrainSheet& finest = now.data()->sheets.front();
        const auto relief = [&](const Terrain& ground, const Version& version) {
            return drawRelief(*ground.data(), finest, kFigureSide,
                              readCoatColours(*ground.data(), version.readSibling));
        };
        Image<Rgba8> heat(kFigureSide, kFigureSide);
        for (ivec2 at(0); at.y < kFigureSide; ++at.y) {
            for (at.x = 0; at.x < kFigureSide; ++at.x) {
                const float rise = riseAt(placeInRelief(finest, kFigureSide, at));
                heat.at(at.x, at.y) = displayed(heatColour(std::sqrt(std::abs(rise) / kHottest)));
            }
        }
        result.figures.push_back({"relief", relief(old, before), relief(now, after),
                                  std::move(heat),
                                  fmt::format("yellow is {} m or more", kHottest)});
    }
    return result;
}

}  // namespace salt::review::diff
