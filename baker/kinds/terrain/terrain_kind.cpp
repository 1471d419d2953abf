#include "baker/kinds/terrain/terrain_kind.hpp"

#include <algorithm>

#include "baker/kinds/shared/ground.hpp"
#include "baker/kinds/terrain/earthworks.hpp"
#include "baker/kinds/terrain/erosion.hpp"
#include "baker/kinds/terrain/maps.hpp"
#include "baker/kinds/terrain/terrain_schema.hpp"
#include "baker/kinds/terrain/tiles.hpp"
#include "common/cache/model/glb.hpp"
#include "common/core/json.hpp"
#include "common/math/random.hpp"

namespace salt::kinds::terrain {
namespace {

using namespace pipeline;

constexpr float kSecondsPerPoint = 4e-6F;

void shape(std::vector<Sheet>& sheets, TerrainData& terrain, const Value& params,
           std::uint32_t seed) {
    const Weather weather{params["erosion"].number(), params["scree"].number()};
    parallelFor(sheets.size(), [&](std::size_t index) {
        erode(sheets[index], weather, deriveSeed(seed, static_cast<std::uint32_t>(index)));
    });
    survey(params, sheets, terrain);
    for (std::size_t index = sheets.size(); index-- > 0;) {
        Sheet& sheet = sheets[index];
        flatten(sheet, terrain);
        if (index + 1 < sheets.size()) {
            fadeInto(sheet.heights, sheet, sheets[index + 1].heights, sheets[index + 1]);
        }
        for (float& height : sheet.heights.pixels) {
            height = std::round(height / kTerrainHeightStep) * kTerrainHeightStep;
        }
    }
}

void fadeInto(Coating& fine, const Grid& grid, const Coating& coarse, const Grid& coarseGrid) {
    for (std::size_t coat = 0; coat < fine.weights.size(); ++coat) {
        fadeInto(fine.weights[coat], grid, coarse.weights[coat], coarseGrid);
    }
    for (std::size_t channel = 0; channel < fine.tint.size(); ++channel) {
        fadeInto(fine.tint[channel], grid, coarse.tint[channel], coarseGrid);
    }
    fadeInto(fine.openness, grid, coarse.openness, coarseGrid);
}

std::vector<OutputFile> paint(const Source& source, const std::vector<Sheet>& sheets,
                              TerrainData& terrain, Job& job) {
    std::vector<Paints> paints = source.paint(sheets, job.params(), job.seed());
    Maps maps(sheets, terrain);
    Coating coarser;
    for (std::size_t index = sheets.size(); index-- > 0;) {
        Coating coating = coat(sheets[index], std::exchange(paints[index], {}), terrain,
                               job.params(), job.seed());
        if (index + 1 < sheets.size()) {
            fadeInto(coating, sheets[index], coarser, sheets[index + 1]);
        }
        maps.add(index, coating);
        coarser = index > 0 ? std::move(coating) : Coating();
    }
    return maps.files();
}

Output generateTerrain(Job& job, const Source& source) {
    const Value& params = job.params();
    Output output;
    std::vector<Sheet> sheets = source.sample(gridsOf(params), params, job.seed(), output.warnings);
    TerrainData terrain{.coats = coatsOf(params)};
    shape(sheets, terrain, params, job.seed());
    std::ranges::move(findOddities(terrain, areaOf(params)), std::back_inserter(output.warnings));
    terrain.roadSpan = roadSpanOf(terrain);
    output.files = paint(source, sheets, terrain, job);
    const Model tiles =
        makeTiles(sheets, terrain, areaOf(params["play"]), params["tolerance"].number());
    output.files.push_back({kTerrainModelPath, writeGlb(tiles)});
    output.files.push_back({kTerrainPath, toBlob(toIndentedJson(toValue(terrain)))});
    return output;
}

Area playOf(const Request& request) {
    const Value written = request.written("level", "extent");
    const Value level = written.isNull() ? Value::table() : Value::table({{"extent", written}});
    const Value extent = resolve({extentParam()}, level)["extent"];
    const vec3 low = extent["min"].vec3();
    const vec3 high = extent["max"].vec3();
    if (low.x >= high.x || low.z >= high.z) {
        extent.fail("'min' must be below 'max' on every axis");
    }
    return {{low.x, low.z}, {high.x, high.z}};
}

Plan planTerrain(Request& request) {
    const Source source(request);
    Plan plan{.generator = "terrain",
              .params = resolveTerrain(request.table(), source.parameters(), playOf(request)),
              .cost = 1,
              .generate = [source](Job& job) { return generateTerrain(job, source); }};
    for (const char* section : {"layer", "pad", "road"}) {
        for (const std::string& name : plan.params[section].keys()) {
            if (const Value* material = plan.params[section][name].find("material")) {
                plan.needs.push_back(request.reference("material", *material));
            }
        }
    }
    for (const Grid& grid : gridsOf(plan.params)) {
        plan.cost += kSecondsPerPoint * static_cast<float>(grid.count());
    }
    return plan;
}

std::vector<GeneratorInfo> describeTerrain() {
    return {{.name = "terrain",
             .summary = "Ground from a height function or an image, with erosion, roads and layers",
             .schema = terrainSchema(),
             .takesMore = true}};
}

}  // namespace

AssetKind terrainKind() {
    return {.section = kTerrainId,
            .single = true,
            .optional = true,
            .plan = planTerrain,
            .describe = describeTerrain};
}

}  // namespace salt::kinds::terrain
