#include "baker/kinds/terrain/terrain_schema.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "common/cache/model/collider.hpp"
#include "common/math/exact.hpp"

namespace salt::kinds::terrain {
namespace {

using namespace param;

constexpr double kReach = 10'000;  // metres from the origin
constexpr std::size_t kMostPoints = 12'000'000;
constexpr int kMostAlongSide = 6000;
constexpr int kMostRoads = 100;
constexpr int kMostPlots = 500;
constexpr int kMostRoadPoints = 1000;
constexpr float kLongestRoad = 5000;     // metres
constexpr float kLongestRoads = 30'000;  // together
constexpr float kShortestStretch = 0.1F;
/// Points of the finest sheet that roads, pads and holes may look at, together.
constexpr double kMostWork = 4e8;

Param place(Name name, Name help) {
    return listOf(number(name, 0, -kReach, kReach, help), 3).required();
}

Param range(Name name, double low, double high, Name help) {
    return vector(name, {low, high}, low, high, help).optional();
}

Param limited(const Param& element, int most) {
    Param map = mapOf(element);
    map.max = most;
    return map;
}

Param surface() {
    return choice("surface", surfaceTypeNames(), "what it sounds like underfoot")
        .withDefault("gravel");
}

Schema layerFields() {
    return {
        text("material", "", "a [material] name").required(),
        surface(),
        range("slope", 0, 90, "the degrees between which it lies"),
        range("height", -kHighest, kHighest, "the heights between which it lies"),
        range("flow", 0, 1, "by how much water has run there; a gully has over 0.5"),
        range("deposit", 0, 100, "by the metres that water and scree have left"),
        text("mask", "",
             "a function of the shader, float NAME(vec3 p, vec3 normal): 1 where it lies")
            .optional(),
        number("cover", 1, 0, 1, "the share of all that which its patches take"),
        number("patch", 8, 0.5, 2000, "metres from one patch to the next"),
        number("blend", 1, 0.05, 10, "multiplies the width over which it gives way"),
        number("ragged", 1, 0, 10, "how far its edges wander"),
        number("upright", 45, 10, 85,
               "degrees from which its texture stands upright; 30 in a layer that lies only on "
               "slopes of that or more")
            .optional(),
        integer("order", 0, -100, 100,
                "a higher layer covers a lower; among equals, the one with more conditions does"),
    };
}

Schema madeGround(double shoulder) {
    return {number("shoulder", shoulder, 0, 200, "metres over which it joins the ground beside it"),
            text("material", "", "a [material] name; without one, the layers cover it").optional(),
            surface()};
}

Schema roadFields() {
    Param points =
        listOf(place("points", "[x, y, z], or [x, z] to follow the ground"), kMostRoadPoints);
    return joined({points.required(), number("width", 4, 0.2, 100, "metres"),
                   number("evening", 30, 0, 500,
                          "metres over which the ground that it follows is evened out")},
                  madeGround(3));
}

Schema plotFields() {
    return {place("at", "its middle: [x, y, z], or [x, z] for the ground's height"),
            vector("size", {1, 1}, 0.1, 2000, "metres along its own X and Z").optional(),
            number("radius", 1, 0, 1000, "of a round one; with a size, of its corners").optional(),
            number("yaw", 0, -360, 360, "degrees, anticlockwise seen from above")};
}

Value usualLayers() {
    return Value::table(
        {{"soil", Value::table({{"material", "land_soil"}})},
         {"turf",
          Value::table({{"material", "land_turf"}, {"surface", "soft"}, {"slope", vec2(0, 27)}})},
         {"rock",
          Value::table(
              {{"material", "land_rock"}, {"surface", "concrete"}, {"slope", vec2(38, 90)}})}});
}

vec2 checkedPlace(const Value& point, std::string_view key) {
    if (point.items().size() < 2) {
        point.fail(fmt::format("'{}' takes [x, z] or [x, y, z]", key));
    }
    if (point.items().size() == 3 && std::abs(point.items()[1].number()) > kHighest) {
        point.fail(fmt::format("a height is limited to {} m either way", kHighest));
    }
    return {point.items().front().number(), point.items().back().number()};
}

float checkedLength(const std::string& name, const Value& points) {
    if (points.items().size() < 2) {
        points.fail(fmt::format("road '{}' needs at least two points", name));
    }
    float length = 0;
    for (std::size_t index = 1; index < points.items().size(); ++index) {
        const float stretch = glm::distance(checkedPlace(points.items()[index - 1], "points"),
                                            checkedPlace(points.items()[index], "points"));
        if (stretch < kShortestStretch) {
            points.items()[index].fail(
                fmt::format("points {} and {} of road '{}' lie on one spot, seen from above", index,
                            index + 1, name));
        }
        length += stretch;
    }
    if (length > kLongestRoad) {
        points.fail(fmt::format("road '{}' is over the limit of {} m", name, kLongestRoad));
    }
    return length;
}

void checkEarthworks(const Value& params, const Grid& finest) {
    const vec2 most = finest.points;
    double work = 0;
    const auto spend = [&](const Value& table, float reach, float times) {
        const vec2 points = glm::min(vec2(2 * reach / finest.spacing() + 1), most);
        if ((work += double{points.x} * points.y * times) > kMostWork) {
            table.fail("the roads, pads and holes are too wide or too many for this 'spacing'");
        }
    };
    float total = 0;
    for (const std::string& name : params["road"].keys()) {
        const Value& road = params["road"][name];
        const float length = checkedLength(name, road["points"]);
        if ((total += length) > kLongestRoads) {
            road.fail(
                fmt::format("'{}' takes the roads over their limit of {} m", name, kLongestRoads));
        }
        spend(road, road["width"].number() / 2 + road["shoulder"].number(), length);
    }
    for (const char* section : {"pad", "hole"}) {
        for (const std::string& name : params[section].keys()) {
            const Value& plot = params[section][name];
            checkedPlace(plot["at"], "at");
            if (!plot.has("size") && (!plot.has("radius") || plot["radius"].number() == 0)) {
                plot.fail(fmt::format("{} '{}' needs a 'size' or a 'radius'", section, name));
            }
            const float reach =
                plot.has("size") ? glm::length(plot["size"].vec2()) / 2 : plot["radius"].number();
            spend(plot, reach + (plot.has("shoulder") ? plot["shoulder"].number() : 0), 1);
        }
    }
}

void checkLayers(const Value& params) {
    std::set<std::string> names;
    for (const char* section : {"layer", "road", "pad"}) {
        for (const std::string& name : params[section].keys()) {
            if (name.empty() || !names.insert(name).second) {
                params[section][name].fail(fmt::format(
                    "layers, roads and pads each need a name of their own, but '{}' is not one",
                    name));
            }
        }
    }
    for (const std::string& name : params["layer"].keys()) {
        for (const char* key : {"slope", "height", "flow", "deposit"}) {
            const Value* given = params["layer"][name].find(key);
            if (given != nullptr && given->vec2().x >= given->vec2().y) {
                given->fail(fmt::format("'{}' must be [least, most]", key));
            }
        }
    }
    if (const std::size_t count = coatsOf(params).size(); count > kMostTerrainCoats) {
        params.fail(fmt::format(
            "the layers and the materials of roads and pads come to {}, over the limit of {}",
            count, kMostTerrainCoats));
    }
}

void checkSize(const Value& params) {
    const Area whole = areaOf(params);
    if (whole.min.x >= whole.max.x || whole.min.y >= whole.max.y) {
        params["max"].fail("'min' must be below 'max' on both axes");
    }
    if (whole.distanceTo(areaOf(params["play"])) > 0) {
        params["min"].fail("the terrain lies wholly outside the level's extent");
    }
    const std::vector<Grid> grids = gridsOf(params);
    std::size_t count = 0;
    for (const Grid& grid : grids) {
        count += grid.count();
    }
    const int side = std::max(grids[0].points.x, grids[0].points.y);
    if (count > kMostPoints || side > kMostAlongSide) {
        params["spacing"].fail(
            fmt::format("the terrain would have {} points, {} along a side, and the limits are {} "
                        "and {}; give it a wider 'spacing', or the level a smaller extent",
                        count, side, kMostPoints, kMostAlongSide));
    }
}

int conditionsOf(const Value& layer) {
    int count = layer["cover"].number() < 1 ? 1 : 0;
    for (const char* key : {"slope", "height", "flow", "deposit", "mask"}) {
        count += layer.has(key) ? 1 : 0;
    }
    return count;
}

}  // namespace

Schema terrainSchema() {
    const Param height =
        number("height", 1, 0.1, 1000, "metres up from 'at'; without it, it has no floor or roof");
    return {
        text("shader", "", "a GLSL file with float height(vec2 p), whose uniforms are further keys")
            .optional(),
        text("image", "", "heights in its first channel, with the lowest Z at its top").optional(),
        vector("heights", {0, 1}, -kHighest, kHighest, "of the image's black and its white")
            .optional(),
        vector("min", {0, 0}, -kReach, kReach, "X and Z; the extent's if absent").optional(),
        vector("max", {0, 0}, -kReach, kReach, "X and Z; the extent's if absent").optional(),
        number("spacing", 0.5, 0.1, 50, "metres between heights in the extent; it widens beyond"),
        number("tolerance", 0.03, 0.002, 5, "metres by which triangles may stray from those"),
        number("erosion", 0, 0, 1, "water that cuts gullies and leaves fans"),
        number("scree", 0, 0, 1, "what has fallen from steep faces; as 'erosion' if absent")
            .optional(),
        number("variation", 0.5, 0, 1, "how much the colour drifts from place to place"),
        mapOf(table("layer", layerFields(), "a material, and where it lies")),
        limited(table("road", roadFields(), "a smooth curve that is level from side to side"),
                kMostRoads),
        limited(table("pad", joined(plotFields(), madeGround(4)), "level ground"), kMostPlots),
        limited(table("hole", joined(plotFields(), {height.optional()}),
                      "no ground, as at a tunnel's mouth"),
                kMostPlots),
    };
}

Value resolveTerrain(const Value& written, const Schema& declared, const Area& play) {
    Value given = written;
    if (!given.has("layer") || given["layer"] == Value::table()) {
        given.set("layer", usualLayers());
    }
    Value params = resolve(joined(terrainSchema(), declared), given);
    params.setPlace(written.place());
    if (params.has("image") != params.has("heights")) {
        params[params.has("image") ? "image" : "heights"].fail(
            "'image' and 'heights' go together: heights = [black, white], in metres");
    }
    for (const auto& [key, usual] : {std::pair<const char*, Value>("min", play.min),
                                     {"max", play.max},
                                     {"scree", params["erosion"]}}) {
        if (!params.has(key)) {
            params.set(key, usual).setPlace(written.place());
        }
    }
    params.set("play", Value::table({{"min", play.min}, {"max", play.max}}));
    checkSize(params);
    checkEarthworks(params, gridsOf(params).front());
    checkLayers(params);
    return params;
}

Area areaOf(const Value& table) {
    return {table["min"].vec2(), table["max"].vec2()};
}

std::vector<Grid> gridsOf(const Value& params) {
    return layOutGrids(areaOf(params), areaOf(params["play"]), params["spacing"].number());
}

TerrainCoat coatOf(const Value& table, bool isRoad) {
    // Strata that are laid on from above run down a slope, and look like smears.
    constexpr float kSteep = 30;
    const bool isSteep = table.has("slope") && table["slope"].vec2().x >= kSteep;
    const float upright = table.has("upright") ? table["upright"].number() : isSteep ? kSteep : 45;
    return {"", table["material"].text(), readSurfaceType(table["surface"]), isRoad,
            exact::tan(radians(upright))};
}

std::vector<TerrainCoat> coatsOf(const Value& params) {
    const Value& layers = params["layer"];
    std::vector<std::string> names = layers.keys();
    std::ranges::stable_sort(names, {}, [&](const std::string& name) {
        return std::pair(layers[name]["order"].integer(), conditionsOf(layers[name]));
    });
    std::vector<TerrainCoat> coats;
    for (const std::string& name : names) {
        coats.emplace_back(coatOf(layers[name], false)).layer = name;
    }
    for (const std::string_view section : {"pad", "road"}) {
        for (const std::string& name : params[section].keys()) {
            const Value& table = params[section][name];
            if (table.has("material") &&
                std::ranges::count(coats, coatOf(table, section == "road")) == 0) {
                coats.push_back(coatOf(table, section == "road"));
            }
        }
    }
    return coats;
}

}  // namespace salt::kinds::terrain
