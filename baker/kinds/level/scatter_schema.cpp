#include "baker/kinds/level/scatter_schema.hpp"

#include <fmt/core.h>

namespace salt::kinds::level {
namespace {

using namespace param;

constexpr double kReach = 10'000;  // metres from the origin
constexpr int kMostScatters = 256;
constexpr double kMostTries = 5'000'000;
/// Each tile of an area takes time, however little grows there.
constexpr double kLeastDensity = 0.001;

}  // namespace

Param scatterTables() {
    const Schema fields = {
        listOf(text("mesh", "", "a [mesh] name, or a list from which each copy draws"), 100)
            .required(),
        number("density", 0.1, 0, 100, "copies a square metre, where all else allows them"),
        vector("slope", {0, 35}, 0, 90, "degrees: the least and the most"),
        vector("height", {-kReach, kReach}, -kReach, kReach,
               "of the ground: the least and the most"),
        listOf(text("layer", "",
                    "only on these layers, roads or pads of the terrain; one name or a list"),
               100),
        vector("min", {0, 0}, -kReach, kReach, "X and Z; the extent's if absent").optional(),
        vector("max", {0, 0}, -kReach, kReach, "X and Z; the extent's if absent").optional(),
        vector("scale", {0.8, 1.2}, 0.01, 100, "the least and the most"),
        number("clump", 0.3, 0, 1, "from an even spread, to clumps with bare ground between"),
        number("clump_size", 8, 0.5, 1000, "metres"),
        number("spacing", 0, 0, 100,
               "the least metres between two copies; if absent, solid ones keep apart")
            .optional(),
        number("lean", 0.3, 0, 1, "from upright to square to the ground"),
        number("tilt", 3, 0, 180, "degrees by which each copy may tip besides"),
        number("sink", 0, -1, 1, "the share of its height that is under the ground"),
        listOf(colour("paint", "#ffffff", "a colour, or a list from which each copy draws"), 100),
        number("distance", 60, 1, 20'000,
               "metres by which it has thinned out and is gone; by its height if absent")
            .optional(),
        flag("solid", true, "whether it has colliders; if absent, where it is higher than a step")
            .optional(),
        flag("shadow", true, "whether it may cast shadows"),
        flag("underwater", false, "whether it grows in the sea and in pools too")};
    Param tables = mapOf(table("scatter", fields, "copies strewn over the ground"));
    tables.max = kMostScatters;
    return tables;
}

std::pair<vec2, vec2> areaOf(const Value& scatter, const Value& level) {
    const auto corner = [&](const char* key) {
        const vec3 ofExtent = level["extent"][key].vec3();
        return scatter.has(key) ? scatter[key].vec2() : vec2(ofExtent.x, ofExtent.z);
    };
    return {corner("min"), corner("max")};
}

void checkScatters(const Value& level) {
    double tries = 0;
    for (const std::string& name : level["scatter"].keys()) {
        const Value& scatter = level["scatter"][name];
        if (scatter["mesh"].items().empty()) {
            scatter["mesh"].fail("'mesh' is an empty list");
        }
        for (const char* key : {"slope", "height", "scale"}) {
            if (scatter[key].vec2().x > scatter[key].vec2().y) {
                scatter[key].fail(fmt::format("'{}' must give the least first", key));
            }
        }
        const auto [low, high] = areaOf(scatter, level);
        if (low.x >= high.x || low.y >= high.y) {
            scatter.fail("'min' must be below 'max' on both axes");
        }
        tries += double{high.x - low.x} * (high.y - low.y) *
                 std::max(scatter["density"].wideNumber(), kLeastDensity);
        if (tries > kMostTries) {
            scatter.fail(fmt::format(
                "'{}' takes the level's scatters over their limit of {} for density times area",
                name, kMostTries));
        }
    }
}

}  // namespace salt::kinds::level
