#include "common/cache/level/sky.hpp"

#include "common/math/exact.hpp"
#include "common/math/random.hpp"
#include "common/math/transform.hpp"

namespace salt::inline cache {
namespace {

constexpr int kFormat = 1;

/// One strike falls in the later half of each interval, so the first frame never flashes.
Strike strikeIn(const Sky& sky, std::uint32_t interval) {
    Random random(deriveSeed(sky.seed, interval));
    const float time =
        (static_cast<float>(interval) + random.range(0.5F, 1)) * sky.lightningInterval;
    const float yaw = random.range(0, kTau);
    const float pitch = radians(random.range(12, 35));
    return {time, lookDirection(yaw, pitch), random.range(300, 1400)};
}

}  // namespace

Strike latestStrike(const Sky& sky, float time) {
    constexpr Strike kNone{.time = -1e6F};
    if (sky.lightningInterval < 1 || time <= 0) {
        return kNone;
    }
    const auto interval = static_cast<std::uint32_t>(time / sky.lightningInterval);
    const Strike strike = strikeIn(sky, interval);
    if (strike.time <= time) {
        return strike;
    }
    return interval == 0 ? kNone : strikeIn(sky, interval - 1);
}

float flashOf(const Strike& strike, float time) {
    constexpr float kFadeRate = 14;  // per second
    struct Stroke {
        float delay;
        float strength;
    };
    float flash = 0;
    for (const Stroke stroke : {Stroke{0, 0.6F}, Stroke{0.13F, 1}, Stroke{0.34F, 0.45F}}) {
        const float age = time - strike.time - stroke.delay;
        if (age >= 0 && age < 1) {
            flash = glm::max(flash, stroke.strength * exact::exp(-kFadeRate * age));
        }
    }
    return flash;
}

Value toValue(const Sky& sky) {
    return Value::table({{"format", kFormat},
                         {"sun_direction", sky.sunDirection},
                         {"sun_colour", sky.sunColour},
                         {"ambient", sky.ambient},
                         {"cloud", sky.cloud},
                         {"rain", sky.rain},
                         {"haze", sky.haze},
                         {"wind", sky.wind},
                         {"gusts", sky.gusts},
                         {"lightning_interval", sky.lightningInterval},
                         {"seed", sky.seed},
                         {"fair", sky.fair},
                         {"moonlit", sky.moonlit},
                         {"darkness", sky.darkness},
                         {"exposure", sky.exposure}});
}

Sky readSky(const Value& value) {
    checkFormat(value, kFormat);
    Sky sky{.sunDirection = value["sun_direction"].vec3(),
            .sunColour = value["sun_colour"].vec3(),
            .ambient = value["ambient"].vec3(),
            .cloud = value["cloud"].number(),
            .rain = value["rain"].number(),
            .haze = value["haze"].number(),
            .wind = value["wind"].vec2(),
            .lightningInterval = value["lightning_interval"].number(),
            .seed = static_cast<std::uint32_t>(value["seed"].wideInteger())};
    if (value.has("fair")) {
        sky.fair = value["fair"].flag();
        sky.moonlit = value["moonlit"].flag();
        sky.darkness = value["darkness"].number();
        sky.exposure = value["exposure"].number();
    }
    sky.gusts = value.has("gusts") ? value["gusts"].number() : 0;
    return sky;
}

}  // namespace salt::inline cache
