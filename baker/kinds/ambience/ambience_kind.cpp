#include "baker/kinds/ambience/ambience_kind.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "baker/kinds/ambience/ambience_schema.hpp"
#include "baker/kinds/shared/ground.hpp"
#include "baker/kinds/shared/level_sounds.hpp"
#include "baker/kinds/shared/materials.hpp"
#include "baker/kinds/shared/regions.hpp"
#include "common/cache/level/ambience.hpp"
#include "common/cache/level/level.hpp"
#include "common/cache/level/named.hpp"
#include "common/cache/level/sky.hpp"
#include "common/cache/sound/wav.hpp"
#include "common/core/json.hpp"
#include "common/math/exact.hpp"

namespace salt::kinds::ambience {
namespace {

using namespace pipeline;

constexpr float kZoneRadius = 5;  // metres
/// A zone's sound that is shorter than this, and was not made to loop, plays now and then.
constexpr double kLongestCall = 5;  // seconds

Value readJson(Job& job, const std::string& id, const char* path) {
    return parseJson(asText(findFile(job.input(id), path).contents), path);
}

float factorOf(const Value& decibels) {
    return exact::pow(10.0F, decibels.number() / 20);
}

vec2 spanOf(const Value& table, const char* key) {
    const vec2 span = table[key].vec2();
    if (span.x > span.y) {
        table[key].fail(fmt::format("'{}' gives the least first, and then the most", key));
    }
    return span;
}

/// The smallest first, and those without a region last.
std::vector<Zone> zonesOf(const Value& tables, const Terrain& ground) {
    std::vector<Zone> zones;
    for (const std::string& name : tables.keys()) {
        const Value& table = tables[name];
        zones.push_back({name, regionOf(table, ground, kZoneRadius), table["fade"].number()});
        if (const Value* reverb = table.find("reverb")) {
            zones.back().reverb = reverb->number();
        }
    }
    std::ranges::stable_sort(zones, {}, [](const Zone& zone) {
        const vec3 size = zone.region ? zone.region->size : vec3(1e9F);
        return size.x * size.y * size.z * (zone.region && zone.region->round ? kPi / 4 : 1);
    });
    return zones;
}

AmbientSound soundOfZone(Job& job, const Value& name, const Zone& zone) {
    const OutputFile& file = findFile(job.input("sound/" + name.text()), ".wav");
    const Clip clip = decodeWav(file.contents, file.path);
    AmbientSound sound{.sound = name.text(),
                       .gain = factorOf(job.params()["zone"][zone.name]["gain"]),
                       .heard = zone.region ? Heard::Anywhere : Heard::Outdoors};
    if (!clip.loop && clip.seconds() < kLongestCall) {
        sound.every = {8, 25};
        sound.distance = {8, 25};
        sound.height = 3;
    }
    return sound;
}

AmbientSound placedSound(const Value& table, const std::vector<Zone>& zones,
                         const Terrain& ground) {
    AmbientSound sound{.sound = table["sound"].text(),
                       .every = table.has("every") ? spanOf(table, "every") : vec2(0),
                       .distance = spanOf(table, "distance"),
                       .height = table["height"].number(),
                       .gain = factorOf(table["gain"]),
                       .range = table.has("range") ? table["range"].number() : 0,
                       .weather = readName<Weather>(table["weather"], weatherNames(), "weather"),
                       .heard = readName<Heard>(table["heard"], heardNames(), "choice")};
    const Value* from = table.find("from");
    if (const std::optional<Region> region = regionOf(table, ground, 0)) {
        if (from != nullptr) {
            from->fail("'from' is for a sound that has no place");
        }
        sound.origin = SoundOrigin::Place;
        sound.region = *region;
    } else if (from != nullptr) {
        sound.origin = readName<SoundOrigin>(*from, soundOriginNames(), "origin");
    }
    if (const Value* zone = table.find("zone")) {
        sound.zone =
            static_cast<int>(std::ranges::find(zones, zone->text(), &Zone::name) - zones.begin());
    }
    return sound;
}

/// Rain and sea that can be seen are heard, unless the recipe gives them sounds of its own. So is
/// the wind, unless a zone says what is heard in the open.
bool isReplaced(const AmbientSound& usual, const Ambience& own) {
    return std::ranges::any_of(own.sounds, [&](const AmbientSound& sound) {
        const bool inTheOpen = sound.zone >= 0 && !own.zones[sound.zone].region;
        if (usual.origin == SoundOrigin::Sea) {
            return sound.origin == SoundOrigin::Sea && sound.loops();
        }
        return (sound.weather == usual.weather && sound.loops()) ||
               (inTheOpen && (usual.weather == Weather::Wind || sound.sound == usual.sound));
    });
}

bool canBeHeard(const AmbientSound& sound, const Level& level, const Sky& sky) {
    return (sound.weather != Weather::Rain || sky.rain > 0) &&
           (sound.weather != Weather::Wind || sky.wind != vec2(0)) &&
           (sound.origin != SoundOrigin::Sea || level.sea) &&
           (sound.origin != SoundOrigin::RoofHole || !level.roofHoles.empty()) &&
           (sound.heard != Heard::Indoors || !level.indoors.empty());
}

Output generateAmbience(Job& job, LoadGround loadGround) {
    const Value& params = job.params();
    const Level level = readLevel(readJson(job, "level", kLevelPath));
    const Sky sky = readSky(readJson(job, "level/sky", kSkyPath));
    const Terrain ground = loadGround(job, 0);
    Ambience ambience{.zones = zonesOf(params["zone"], ground)};
    for (int index = 0; index < std::ssize(ambience.zones); ++index) {
        const Zone& zone = ambience.zones[index];
        for (const Value& name : params["zone"][zone.name]["sounds"].items()) {
            ambience.sounds.emplace_back(soundOfZone(job, name, zone)).zone = index;
        }
    }
    for (const std::string& name : params["sound"].keys()) {
        ambience.sounds.push_back(placedSound(params["sound"][name], ambience.zones, ground));
    }
    std::vector<AmbientSound> weather = usualWeather();
    const auto isSilent = [&](const AmbientSound& sound) { return !canBeHeard(sound, level, sky); };
    std::erase_if(weather, [&](const AmbientSound& sound) {
        return isSilent(sound) || isReplaced(sound, ambience);
    });
    std::erase_if(ambience.sounds, isSilent);

    Output output;
    for (const AmbientSound& sound : ambience.sounds) {
        output.needs.push_back("sound/" + sound.sound);
    }
    const bool bringsSounds = params["brings_sounds"].flag();
    for (const AmbientSound& sound : weather) {
        ambience.sounds.push_back(sound);
        if (bringsSounds) {
            needSounds(output.needs, {sound.sound});
        }
    }
    const auto echoes = [](const Zone& zone) { return zone.reverb.value_or(0) > 0; };
    if (std::ranges::any_of(ambience.zones, echoes)) {
        needSounds(output.needs, {"room_warehouse"});
    }
    if (bringsSounds && (!level.indoors.empty() || std::ranges::any_of(ambience.zones, echoes))) {
        needSounds(output.needs, {"room_warehouse", "rifle_tail_indoors"});
    }
    output.files = {{kAmbiencePath, toBlob(toIndentedJson(toValue(ambience)))}};
    return output;
}

Plan planAmbience(Request& request) {
    resolve({}, request.table());  // it has no keys of its own
    Value written = Value::table();
    for (const char* key : {"sound", "zone"}) {
        if (request.says("level", key)) {
            written.set(key, request.written("level", key));
        }
    }
    Plan plan{.generator = "ambience",
              .params = resolve(ambienceSchema(), written),
              .inputs = {"level", "level/sky"},
              .ignoresSeed = true};
    const LoadGround loadGround = planGround(request, plan.inputs);
    plan.generate = [loadGround](Job& job) { return generateAmbience(job, loadGround); };
    const Value& zones = plan.params["zone"];
    for (const std::string& name : zones.keys()) {
        for (const Value& sound : zones[name]["sounds"].items()) {
            plan.inputs.push_back(request.reference("sound", sound));
        }
    }
    for (const std::string& name : plan.params["sound"].keys()) {
        const Value& table = plan.params["sound"][name];
        request.reference("sound", table["sound"]);
        if (const Value* zone = table.find("zone"); zone != nullptr && !zones.has(zone->text())) {
            zone->fail(fmt::format("there is no zone '{}'{}", zone->text(),
                                   suggest(zone->text(), zones.keys())));
        }
    }
    plan.params.set("brings_sounds", !choosesOwnSounds(request));
    return plan;
}

}  // namespace

AssetKind ambienceKind() {
    return {.section = "level/ambience", .single = true, .plan = planAmbience, .describe = [] {
                return std::vector<GeneratorInfo>{
                    {"ambience", "made from [level.sound.NAME] and [level.zone.NAME]", {}}};
            }};
}

}  // namespace salt::kinds::ambience
