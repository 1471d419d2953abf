#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "common/cache/level/region.hpp"

// What a level sounds like when nothing happens. None of it steers the game.
namespace salt::inline cache {

class Cache;

constexpr const char* kAmbiencePath = "level/ambience.json";

constexpr int kMostAmbientSounds = 4000;  ///< with those of the zones
constexpr int kMostZones = 256;

enum class SoundOrigin : std::uint8_t {
    Around,    ///< a loop has no place; what plays now and then comes from any direction
    Sea,       ///< the nearest water
    RoofHole,  ///< the floor under the nearest
    Place,     ///< a loop comes from the nearest point of its region; the others from any
};

/// What of the sky a sound's level follows.
enum class Weather : std::uint8_t { Any, Rain, Wind };

enum class Heard : std::uint8_t {
    Anywhere,
    Outdoors,  ///< softer and duller under a roof
    Indoors,   ///< only under one
};

struct AmbientSound {
    std::string sound;  ///< "rain", for sound/rain
    SoundOrigin origin = SoundOrigin::Around;
    Region region;
    vec2 every{0};     ///< the least and most seconds between plays; 0 for a loop
    vec2 distance{0};  ///< the same in metres, for what plays now and then from around
    float height = 0;  ///< of that, above the listener
    float gain = 1;    ///< a factor
    float range = 0;   ///< metres at which it is gone; 0 leaves that to the sound
    Weather weather = Weather::Any;
    Heard heard = Heard::Anywhere;
    int zone = -1;  ///< the only one in which it is heard

    bool loops() const { return every.y == 0; }
};

struct Zone {
    std::string name;
    std::optional<Region> region;  ///< without one, wherever no other zone is
    float fade = 4;                ///< metres outside it over which it gives way
    std::optional<float> reverb;   ///< from 0, open air, to 1, a hall
};

struct Ambience {
    std::vector<Zone> zones;  ///< the first that holds the listener is heard
    std::vector<AmbientSound> sounds;
};

// In the order of each enumeration.
const std::vector<std::string>& soundOriginNames();
const std::vector<std::string>& weatherNames();
const std::vector<std::string>& heardNames();

/// The sounds of rain, wind and sea, for a level that gives none of its own.
std::vector<AmbientSound> usualWeather();

/// The contents of ambience.json.
Value toValue(const Ambience& ambience);
Ambience readAmbience(const Value& document);
/// A cache of format 1 has no such file, and gets what every level then sounded like.
Ambience loadAmbience(const Cache& cache, bool hasSea);

}  // namespace salt::inline cache
