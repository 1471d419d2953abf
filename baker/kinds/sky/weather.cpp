#include "baker/kinds/sky/weather.hpp"

#include <algorithm>
#include <array>

#include "baker/base/colours.hpp"
#include "baker/kinds/sky/daytime.hpp"
#include "common/math/transform.hpp"

namespace salt::kinds::sky {
namespace {

/// With more than this, heaps of cloud have closed into a deck.
constexpr float kMostFairCloud = 0.6F;
/// In degrees. From any lower, a light would miss level ground and shadow all the rest.
constexpr float kLowestLight = 1;
/// The moon is made strong enough to play by, which would turn the clouds white.
constexpr float kMoonOnCloud = 0.45F;

bool isMoonlit(const Value& params) {
    return !params.has("image") && params["sun_height"].number() < kSunsetHeight;
}

vec3 toward(const Value& yaw, float height) {
    return lookDirection(radians(yaw.number()), radians(height));
}

}  // namespace

Schema skySchema(Quality quality) {
    using namespace param;
    constexpr std::array<int, 4> kWidths = {512, 1536, 2048, 4096};
    return {
        integer("size", kWidths.at(static_cast<std::size_t>(quality)), 64, 8192,
                "texels round the horizon; follows the quality"),
        radiance("plain", "", "an even sky of this radiance, for judging materials").optional(),
        text("image", "", "an HDR or EXR panorama, instead of a painted sky").optional(),
        number("image_yaw", 0, -360, 360, "degrees, as for a camera that looks at its middle")
            .optional(),
        number("image_gain", 1, 1e-6, 1e6, "multiplies its light").optional(),
        number("sun_yaw", 25, -360, 360, "degrees, as for a camera that looks at the sun"),
        number("sun_height", 14, -90, 90, "degrees above the horizon; -3 is dusk and -14 night"),
        radiance("sun_colour", "", "of the direct light, sun or moon; follows the sun's height")
            .optional(),
        number("sun_strength", 0, 0, 100, "its irradiance; follows the sun's height").optional(),
        number("moon_yaw", -30, -360, 360, "degrees; the moon shines once the sun has set"),
        number("moon_height", 32, 1, 90, "degrees above the horizon"),
        number("cloud", 0.8, 0, 1, "share of the sky under cloud; above 0.6, a storm's deck"),
        number("rain", 0.7, 0, 1, "how hard it rains"),
        number("haze", 0, 0, 0.1, "extinction per metre at the ground; follows cloud and rain")
            .optional(),
        colour("haze_colour", "", "the hue of the horizon, and so of all that is far off")
            .optional(),
        colour("land_colour", "", "of the land beyond the level, which lights it from below")
            .optional(),
        number("exposure", 0, -6, 6, "stops brighter than the eye would choose"),
        vector("wind", {2.0, 1.0}, -30, 30, "metres a second along x and z"),
        number("gusts", 0.5, 0, 1, "the share by which the wind rises and falls"),
        number("lightning_interval", 0, 0, 3600,
               "mean seconds between strikes, or 0; by default 28 in a rainstorm, and else none")
            .optional(),
    };
}

bool isFair(const Value& params) {
    return params["cloud"].number() <= kMostFairCloud ||
           (params.has("image") && params["rain"].number() == 0);
}

Value skyParams(const Value& table, Quality quality) {
    Value params = resolve(skySchema(quality), table);
    const auto unlessGiven = [&](const char* key, const Value& value) {
        if (!params.has(key)) {
            params.set(key, value);
        }
    };
    const bool fair = isFair(params);
    const float rain = params["rain"].number();
    if (fair && !table.has("size")) {
        constexpr int kLeastFairWidth = 1024;  // with less, cumulus is a smear
        params.set("size", std::max(params["size"].integer(), kLeastFairWidth));
    }
    unlessGiven("haze", fair ? 0.0003F + 0.0015F * rain : 0.0016F);
    unlessGiven("land_colour", fair ? vec3(0.26F, 0.22F, 0.16F) : vec3(0.1F));
    unlessGiven("lightning_interval", !fair && rain > 0 ? 28.0 : 0.0);
    if (params.has("image")) {
        for (const char* key : {"sun_yaw", "sun_height"}) {
            if (!table.has(key)) {
                params.erase(key);
            }
        }
        return params;
    }
    const Daytime daytime = daytimeAt(params["sun_height"].number());
    unlessGiven("sun_colour", daytime.colour);
    unlessGiven("sun_strength", daytime.strength);
    return params;
}

Sky skyFrom(const Value& params, std::uint32_t seed) {
    const float sunHeight = params["sun_height"].number();
    const Daytime daytime = params.has("image") ? Daytime() : daytimeAt(sunHeight);
    const bool moonlit = isMoonlit(params);
    return {.sunDirection = moonlit ? toward(params["moon_yaw"], params["moon_height"].number())
                                    : toward(params["sun_yaw"], std::max(sunHeight, kLowestLight)),
            .sunColour = params["sun_colour"].vec3() * params["sun_strength"].number(),
            .cloud = params["cloud"].number(),
            .rain = params["rain"].number(),
            .haze = params["haze"].number(),
            .wind = params["wind"].vec2(),
            .lightningInterval = params["lightning_interval"].number(),
            .seed = seed,
            .gusts = params["gusts"].number(),
            .fair = isFair(params),
            .moonlit = moonlit,
            .darkness = daytime.darkness,
            .exposure = daytime.exposure + params["exposure"].number()};
}

Value paintersUniforms(const Value& params, const Sky& sky) {
    const float sunHeight = params["sun_height"].number();
    const Daytime daytime = daytimeAt(sunHeight);
    const vec3 hue = params.has("haze_colour") ? params["haze_colour"].vec3() + 1e-4F : vec3(0);
    const float hueLuminance = glm::dot(hue, vec3(0.2126F, 0.7152F, 0.0722F));
    // Until the afterglow has faded, the clouds take the sun from below.
    const bool cloudsSeeSun = !sky.moonlit || daytime.afterglow.r > sky.sunColour.b;
    const vec3 toSun = toward(params["sun_yaw"], std::min(sunHeight, 3 * sunHeight - 6));
    return Value::table(
        {{"bake_sun_direction", sky.sunDirection},
         {"bake_sun_colour", sky.fair ? sky.sunColour : sky.sunColour / daytime.deck},
         {"bake_cloud", sky.cloud},
         {"bake_rain", sky.rain},
         {"bake_haze", 1000 * sky.haze},
         {"bake_haze_hue", hue / std::max(hueLuminance, 1e-6F)},
         {"bake_daylight", daytime.deck},
         {"bake_zenith", daytime.zenith},
         {"bake_horizon", daytime.horizon},
         {"bake_glow", daytime.glow},
         {"bake_glow_direction", toward(params["sun_yaw"], 0)},
         {"bake_cloud_light", sky.sunColour * (sky.moonlit ? kMoonOnCloud : 1) + daytime.afterglow},
         {"bake_cloud_light_direction", cloudsSeeSun ? toSun : sky.sunDirection},
         {"bake_disc", sky.moonlit ? 0.0F : 1.0F}});
}

}  // namespace salt::kinds::sky
