#include "baker/kinds/ambience/ambience_schema.hpp"

#include "baker/kinds/shared/regions.hpp"
#include "common/cache/level/ambience.hpp"

namespace salt::kinds::ambience {
namespace {

using namespace param;

constexpr int kMostInZone = 8;
constexpr int kMostPlaced = 1000;
static_assert(kMostPlaced + kMostZones * kMostInZone < kMostAmbientSounds);

Param gain() {
    return number("gain", 0, -80, 24, "decibels");
}

Schema soundFields() {
    return joined(
        joined({text("sound", "", "a [sound] name").required()}, regionSchema()),
        {vector("every", {10, 20}, 0.1, 3600,
                "the least and most seconds between plays; without it, it loops")
             .optional(),
         gain(),
         number("range", 30, 0.5, 10'000,
                "metres at which it is gone; by default 24 times the sound's 'distance'")
             .optional(),
         choice("from", {"around", "sea", "roof_hole"},
                "without a place: all round, the nearest water, or the nearest hole in a roof")
             .optional(),
         vector("distance", {15, 40}, 0, 10'000,
                "the least and most metres to what plays now and then from around"),
         number("height", 5, -1000, 1000, "of that, above the listener"),
         text("zone", "", "the only zone in which it is heard").optional(),
         choice("weather", weatherNames(), "what of the sky its level follows"),
         choice("heard", heardNames(), "\"outdoors\" is dulled by a roof; \"indoors\" needs one")});
}

Schema zoneFields() {
    return joined(
        regionSchema(),
        {listOf(text("sounds", "", "[sound] names, heard all round"), kMostInZone), gain(),
         number("reverb", 0, 0, 1, "from open air to a hall; by default, the indoor volumes decide")
             .optional(),
         number("fade", 4, 0.1, 200, "metres outside it over which it gives way")});
}

}  // namespace

Schema ambienceSchema() {
    Param sounds =
        mapOf(table("sound", soundFields(), "a sound that loops, or plays now and then"));
    sounds.max = kMostPlaced;
    Param zones = mapOf(table("zone", zoneFields(), "what is heard in a box, or everywhere else"));
    zones.max = kMostZones;
    return {sounds, zones};
}

}  // namespace salt::kinds::ambience
