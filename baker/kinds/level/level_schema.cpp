#include "baker/kinds/level/level_schema.hpp"

#include <fmt/core.h>

#include "baker/base/colours.hpp"
#include "baker/base/toml_limits.hpp"
#include "baker/kinds/ambience/ambience_schema.hpp"
#include "baker/kinds/level/pools.hpp"
#include "baker/kinds/level/scatter_schema.hpp"
#include "baker/kinds/level/trigger_schema.hpp"
#include "baker/kinds/shared/barriers.hpp"
#include "baker/kinds/shared/ground.hpp"
#include "common/core/text.hpp"

namespace salt::kinds::level {
namespace {

using namespace param;

constexpr double kBackdropReach = 10'000;  // metres from the origin, for scenery
constexpr float kLeastStretch = 0.01F;
constexpr int kMostInRow = 1000;
constexpr int kTallestStack = 50;
constexpr int kLongestPresetChain = 16;
constexpr std::int64_t kMostCopies = 50'000;
constexpr int kMostMarkers = 2000;  // each is looked for all over the floor
constexpr std::size_t kMostValuesSpeltOut = 2'000'000;

Param point(Name name, Name help) {
    return vector(name, {0, 0, 0}, -kBackdropReach, kBackdropReach, help);
}

Param angle(Name name, Name help) {
    return number(name, 0, -360, 360, help);
}

Schema boxFields() {
    return {point("min", "the lowest corner").required(),
            point("max", "the highest corner").required()};
}

Schema placeFields() {
    return {
        listOf(text("mesh", "", "a [mesh] name, or a list from which each copy draws"), 100)
            .required(),
        text("like", "", "a [level.preset.NAME] that supplies the keys not given here").optional(),
        point("at", "where the first copy's origin goes"),
        absoluteParam(),
        number("lean", 0, 0, 1, "how far each copy tilts with the terrain under it"),
        angle("yaw", "degrees, anticlockwise seen from above"),
        angle("pitch", "degrees about X; a tilted copy rests on its lowest point"),
        angle("roll", "degrees about Z"),
        number("scale", 1, 0.01, 100, "multiplies the mesh's size"),
        vector("stretch", {1, 1, 1}, -100, 100,
               "multiplies it again along each of its own axes; below 0, mirrors it"),
        text("clip", "", "one of the mesh's animation clips, to play over and over").optional(),
        number("clip_speed", 1, -100, 100, "0 holds a pose; below 0, it plays backward"),
        number("clip_phase", 0, 0, 1, "the share of the clip that has passed at the start"),
        number("clip_jitter", 0, 0, 1, "how much further each copy may be in the clip"),
        listOf(colour("paint", "#ffffff", "a colour, or a list from which each copy draws"), 100),
        integer("count", 1, 0, kMostInRow, "copies in a row, or in the scatter"),
        point("step", "from one copy to the next"),
        integer("rows", 1, 1, kMostInRow, "how many such rows"),
        point("row_step", "from one row to the next"),
        listOf(integer("stack", 1, 0, kTallestStack,
                       "copies piled on each spot; a list gives each spot in turn its own"),
               kMostInRow)
            .withDefault(Value::list({1})),
        integer("stack_jitter", 0, 0, kTallestStack, "how many more copies each pile may get"),
        number("chance", 1, 0, 1, "that a spot is used at all"),
        vector("scatter", {0, 0}, 0, kPlayReach,
               "strews the copies on free spots within this reach of 'at', along X and Z")
            .optional(),
        number("jitter", 0, 0, 100, "metres by which each copy may stray"),
        number("yaw_jitter", 0, 0, 180, "degrees by which each copy may turn"),
        number("flip", 0, 0, 1, "the chance that a copy is turned end for end"),
        flag("drop", false, "lets each copy fall until it meets something"),
        number("coarsen", 0, 0, 1, "metres; leaves out levels of detail that are finer than this"),
        number("coarsen_above", 0, 0, 1, "the same, for all but the lowest copy of a pile"),
        flag("solid", true, "whether it has colliders"),
        flag("shadow", true, "whether it may cast shadows"),
        flag("attached", false, "fixed to something, so it may hang in the air and overlap"),
        flag("backdrop", false, "scenery: no colliders and no checks"),
        flag("afloat", false, "rides the waves, as a node of its own"),
        flag("shore", false, "the sea foams round it"),
        number("lamps", 1, 0, 100, "multiplies the intensity of the mesh's own lamps"),
        flag("labels", true, "whether it gets the logos, numbers and signs that its mesh asks for"),
        text("text", "", "replaces the words on the mesh's signs").optional(),
        text("marker", "", "the marker whose use throws its lever, or opens its doors"),
        flag("open", false, "whether its doors start open"),
    };
}

Schema presetFields() {
    Schema fields = placeFields();
    for (Param& field : fields) {
        field = field.optional();
    }
    return fields;
}

Schema cameraFields() {
    return {point("at", "the eye").required(),
            point("look_at", "the point in the middle of the picture").required(), absoluteParam(),
            number("field_of_view", 60, 5, 120, "degrees, vertical"),
            point("travel", "how far a slow camera move takes it")};
}

Schema lampFields() {
    return {point("at", "the bulb").required(),
            absoluteParam(),
            vector("direction", {0, -1, 0}, -1000, 1000, "where it points"),
            radiance("colour", "#ffd9a0", "of its light"),
            number("intensity", 30, 0, 100'000, "the light that reaches a surface 1 m away"),
            number("range", 15, 0.1, 200, "metres"),
            number("cone", 180, 1, 180, "degrees from its direction to the edge of its light")};
}

Schema markerFields() {
    return {text("kind", "", "\"relay\", \"exit\", \"ammo\", or a word of your own").required(),
            point("at", "a spot on the floor").required(), absoluteParam(), angle("yaw", "degrees"),
            number("radius", 1.5, 0.1, 100, "metres")};
}

Schema slabFields() {
    return {
        text("material", "asphalt", "a [material] name"),
        vector("min", {0, 0}, -kBackdropReach, kBackdropReach, "X and Z; the extent's if absent")
            .optional(),
        vector("max", {0, 0}, -kBackdropReach, kBackdropReach, "X and Z; the extent's if absent")
            .optional(),
        number("height", 0, -kPlayReach, kPlayReach, "of its top"),
        number("thickness", 1, 0.1, 100, "metres")};
}

void wrapInList(Value& table, std::string_view key) {
    Value* given = table.find(key);
    if (given != nullptr && given->type() != Value::Type::List) {
        Value list = Value::list({*given});
        list.setPlace(given->place());
        *given = list;
    }
}

void applyPresets(Value& place, const Value& presets) {
    Value like = place.has("like") ? place["like"] : Value();
    for (int depth = 0; !like.isNull(); ++depth) {
        const Value* preset = presets.find(like.text());
        if (preset == nullptr) {
            like.fail(fmt::format("unknown preset '{}'{}", like.text(),
                                  suggest(like.text(), presets.keys())));
        }
        if (depth == kLongestPresetChain) {
            like.fail(fmt::format("presets are like each other in a circle, or over {} deep",
                                  kLongestPresetChain));
        }
        for (const std::string& key : preset->keys()) {
            if (!place.has(key)) {
                place.set(key, (*preset)[key]);
            }
        }
        like = preset->has("like") ? (*preset)["like"] : Value();
    }
}

/// Applies presets, and makes a list of each single value that stands for one.
Value speltOut(Value level) {
    const Value presets = level.has("preset") ? level["preset"] : Value::table();
    std::size_t values = 0;
    spellOutTriggers(level);
    for (const char* section : {"preset", "place"}) {
        Value* tables = level.find(section);
        if (tables == nullptr || tables->type() != Value::Type::Table) {
            continue;
        }
        for (const std::string& name : tables->keys()) {
            Value& table = *tables->find(name);
            if (table.type() == Value::Type::Table) {
                applyPresets(table, presets);
                wrapInList(table, "mesh");
                wrapInList(table, "stack");
            }
            values += countValues(table);
            if (values > kMostValuesSpeltOut) {
                table.fail(
                    fmt::format("with its presets, '{}' takes the level over its limit of "
                                "{} values",
                                name, kMostValuesSpeltOut));
            }
        }
    }
    if (Value* tables = level.find("scatter"); tables && tables->type() == Value::Type::Table) {
        for (const std::string& name : tables->keys()) {
            if (Value& table = *tables->find(name); table.type() == Value::Type::Table) {
                wrapInList(table, "mesh");
                wrapInList(table, "layer");
            }
        }
    }
    return level;
}

void checkStretch(const Value& stretch) {
    const vec3 factors = glm::abs(stretch.vec3());
    if (glm::max(factors, kLeastStretch) != factors) {
        stretch.fail(
            fmt::format("'stretch' must be at least {} from 0 on every axis", kLeastStretch));
    }
}

std::int64_t countCopies(const Value& place) {
    for (const char* key : {"mesh", "stack"}) {
        if (place[key].items().empty()) {
            place[key].fail(fmt::format("'{}' is an empty list", key));
        }
    }
    const std::vector<Value>& heights = place["stack"].items();
    const int spots = place["count"].integer() * place["rows"].integer();
    std::int64_t copies = 0;
    for (int spot = 0; spot < spots; ++spot) {
        copies +=
            std::max(1, heights[spot % heights.size()].integer()) + place["stack_jitter"].integer();
    }
    return copies;
}

}  // namespace

Schema levelSchema() {
    Param markers = mapOf(table("marker", markerFields(), "a place that the mission can refer to"));
    markers.max = kMostMarkers;
    const Schema own = {
        extentParam(),
        table("slab", slabFields(), "the ground"),
        table("spawn",
              {point("at", "the feet"), absoluteParam(), angle("yaw", "degrees; 0 looks along -Z")},
              "where the player starts"),
        table("sea", {number("level", -2, -kPlayReach, kPlayReach, "the height of calm water")},
              "water all round the slab")
            .optional(),
        poolTables(kBackdropReach),
        mapOf(table("place", placeFields(), "copies of a mesh")),
        scatterTables(),
        mapOf(table("preset", presetFields(), "keys that placements share, through 'like'")),
        mapOf(table("camera", cameraFields(), "a view, for --camera")),
        mapOf(table("lamp", lampFields(), "a light, besides those that meshes bring")),
        markers,
        mapOf(
            table("barrier", joined(boxFields(), barrierSchema()), "a collider that is not drawn")),
        mapOf(table("indoors", joined(boxFields(), {angle("yaw", "degrees, about its centre")}),
                    "a volume under a roof")),
        mapOf(table("roof_hole", boxFields(), "a column of rain indoors")),
        number("cell_size", 12, 2, 1000,
               "metres; the player culls props by cells of this size first"),
        listOf(text("sounds", "",
                    "patterns of the sounds to bake, instead of those that can be heard in it"),
               1000),
        triggerParam(),
    };
    return joined(own, ambience::ambienceSchema());
}

Value resolveLevel(const Value& written) {
    Value level = resolve(levelSchema(), speltOut(written));
    for (const char* key : {"preset", "sound", "zone"}) {
        level.erase(key);
    }
    checkScatters(level);
    const Value& places = level["place"];
    std::int64_t copies = 0;
    for (const std::string& name : places.keys()) {
        checkStretch(places[name]["stretch"]);
        copies += countCopies(places[name]);
        if (copies > kMostCopies) {
            places[name].fail(
                fmt::format("'{}' takes the level over its limit of {} copies", name, kMostCopies));
        }
    }
    return level;
}

}  // namespace salt::kinds::level
