#include "common/cache/level/ambience.hpp"

#include <fmt/core.h>

#include "common/cache/cache.hpp"
#include "common/cache/level/named.hpp"

namespace salt::inline cache {
namespace {

constexpr int kFormat = 1;
constexpr float kLoudest = 100;
constexpr float kFurthest = 100'000;  // metres, and seconds

float readWithin(const Value& value, float low, float high) {
    if (value.number() < low || value.number() > high) {
        value.fail(fmt::format("expected a number from {} to {}", low, high));
    }
    return value.number();
}

vec2 readSpan(const Value& value) {
    const vec2 span = value.vec2();
    if (span.x < 0 || span.x > span.y || span.y > kFurthest) {
        value.fail("expected the least and the most, in that order");
    }
    return span;
}

const std::vector<Value>& itemsOf(const Value& list, std::size_t most) {
    if (list.items().size() > most) {
        list.fail(fmt::format("a list is over its limit of {} entries", most));
    }
    return list.items();
}

Value write(const Zone& zone) {
    Value written = Value::table({{"name", zone.name}, {"fade", zone.fade}});
    if (zone.region) {
        written.set("region", toValue(*zone.region));
    }
    if (zone.reverb) {
        written.set("reverb", *zone.reverb);
    }
    return written;
}

Zone readZone(const Value& value) {
    Zone zone{.name = value["name"].text(), .fade = readWithin(value["fade"], 0.01F, kFurthest)};
    if (const Value* region = value.find("region")) {
        zone.region = readRegion(*region);
    }
    if (const Value* reverb = value.find("reverb")) {
        zone.reverb = readWithin(*reverb, 0, 1);
    }
    return zone;
}

Value write(const AmbientSound& sound) {
    Value written = Value::table({{"sound", sound.sound},
                                  {"from", nameOf(sound.origin, soundOriginNames())},
                                  {"every", sound.every},
                                  {"distance", sound.distance},
                                  {"height", sound.height},
                                  {"gain", sound.gain},
                                  {"range", sound.range},
                                  {"weather", nameOf(sound.weather, weatherNames())},
                                  {"heard", nameOf(sound.heard, heardNames())}});
    if (sound.origin == SoundOrigin::Place) {
        written.set("region", toValue(sound.region));
    }
    if (sound.zone >= 0) {
        written.set("zone", sound.zone);
    }
    return written;
}

AmbientSound readSound(const Value& value, std::size_t zones) {
    const auto origin = readName<SoundOrigin>(value["from"], soundOriginNames(), "origin");
    return {.sound = value["sound"].text(),
            .origin = origin,
            .region = origin == SoundOrigin::Place ? readRegion(value["region"]) : Region{},
            .every = readSpan(value["every"]),
            .distance = readSpan(value["distance"]),
            .height = readWithin(value["height"], -kFurthest, kFurthest),
            .gain = readWithin(value["gain"], 0, kLoudest),
            .range = readWithin(value["range"], 0, kFurthest),
            .weather = readName<Weather>(value["weather"], weatherNames(), "weather"),
            .heard = readName<Heard>(value["heard"], heardNames(), "place to be heard"),
            .zone = value.has("zone") ? static_cast<int>(value["zone"].index(zones)) : -1};
}

Ambience ambienceOfFormat1(bool hasSea) {
    const auto call = [](const char* sound, float seconds, float metres, float height, bool heard) {
        return AmbientSound{.sound = sound,
                            .every = seconds * vec2(0.5F, 1.5F),
                            .distance = metres * vec2(0.6F, 1.4F),
                            .height = height,
                            .gain = heard ? 1.0F : 0.0F};
    };
    Ambience ambience{.sounds = usualWeather()};
    ambience.sounds.push_back(call("seagull", 11, 35, 18, hasSea));
    ambience.sounds.push_back(call("creak", 17, 25, 10, true));
    ambience.sounds.push_back(call("foghorn", 55, 150, 10, hasSea));
    return ambience;
}

}  // namespace

const std::vector<std::string>& soundOriginNames() {
    static const std::vector<std::string> names = {"around", "sea", "roof_hole", "place"};
    return names;
}

const std::vector<std::string>& weatherNames() {
    static const std::vector<std::string> names = {"any", "rain", "wind"};
    return names;
}

const std::vector<std::string>& heardNames() {
    static const std::vector<std::string> names = {"anywhere", "outdoors", "indoors"};
    return names;
}

std::vector<AmbientSound> usualWeather() {
    return {{.sound = "rain", .weather = Weather::Rain, .heard = Heard::Outdoors},
            {.sound = "rain_roof", .weather = Weather::Rain, .heard = Heard::Indoors},
            {.sound = "rain",
             .origin = SoundOrigin::RoofHole,
             .gain = 0.5F,
             .weather = Weather::Rain,
             .heard = Heard::Indoors},
            {.sound = "wind", .weather = Weather::Wind, .heard = Heard::Outdoors},
            {.sound = "sea", .origin = SoundOrigin::Sea}};
}

Value toValue(const Ambience& ambience) {
    Value zones = Value::list();
    for (const Zone& zone : ambience.zones) {
        zones.push(write(zone));
    }
    Value sounds = Value::list();
    for (const AmbientSound& sound : ambience.sounds) {
        sounds.push(write(sound));
    }
    return Value::table({{"format", kFormat}, {"zones", zones}, {"sounds", sounds}});
}

Ambience readAmbience(const Value& document) {
    checkFormat(document, kFormat);
    Ambience ambience;
    for (const Value& zone : itemsOf(document["zones"], kMostZones)) {
        ambience.zones.push_back(readZone(zone));
    }
    for (const Value& sound : itemsOf(document["sounds"], kMostAmbientSounds)) {
        ambience.sounds.push_back(readSound(sound, ambience.zones.size()));
    }
    return ambience;
}

Ambience loadAmbience(const Cache& cache, bool hasSea) {
    return cache.has(kAmbiencePath) ? readAmbience(cache.readJson(kAmbiencePath))
                                    : ambienceOfFormat1(hasSea);
}

}  // namespace salt::inline cache
