// The sky as the eye sees it.
#include "shaders/render/fog.glsl"
#include "shaders/render/noise.glsl"

const float kScudDrift = 0.006;  // cloud heights a second, for each metre a second of wind

#ifdef FAIR
const float kHazyRise = 0.004;
#else
const float kHazyRise = 0.02;
#endif

#ifdef MOONLIT

const float kStarCells = 42.0;    // from the zenith to the horizon
const float kMoonRadius = 0.017;  // radians

// One to a cell, and most are too faint to see. None is drawn smaller than a pixel.
vec3 stars(vec3 direction) {
    float stretch = kStarCells / (1.0 + abs(direction.y));
    vec2 grid = direction.xz * stretch;
    vec4 star = randomOf(ivec2(floor(grid)));
    float size = max(0.5 * view.pixelAngle, 0.0006);
    vec2 offset = (fract(grid) - (0.2 + 0.6 * star.xy)) / (stretch * size);
    float brightness = 0.003 * star.z / (1.01 - star.z) * square(0.0012 / size);
    return mix(vec3(0.7, 0.85, 1.2), vec3(1.2, 0.95, 0.7), star.w * star.w) *
           (brightness * exp2(-dot(offset, offset)) * ramp(0.02, 0.3, direction.y));
}

// The baked map is too coarse for these.
vec3 moonAndStars(vec3 direction) {
    vec3 offset = (direction - world.sunDirection) * (1.0 / kMoonRadius);
    float disc = saturate(0.5 + (1.0 - length(offset)) * kMoonRadius / view.pixelAngle);
    vec2 face = vec2(offset.x + offset.z, offset.y) + 7.0;
    float seas = ease(0.35, 0.65, 0.7 * valueNoise(face * 1.7) + 0.3 * valueNoise(face * 4.6));
    vec3 moon = vec3(1.0, 0.97, 0.88) * (9.0 * world.sunColour.b * (0.5 + 0.5 * seas));
    return mix(stars(direction) * square(world.darkness), moon, disc);
}

#endif

// The baked clouds stand still and are coarser than a pixel. Scud that drifts beneath them frays
// their edges and keeps them alive.
vec3 skyWithScud(vec3 direction) {
    vec2 overhead =
        direction.xz / (max(direction.y, 0.0) + 0.12) - world.wind * (world.time * kScudDrift);
    float broad = valueNoise(overhead * 7.0) - 0.5;
    float middling = valueNoise(overhead.yx * 19.0 + broad * 2.0) - 0.5;
    float fine = valueNoise(overhead * 47.0 + middling * 2.0) - 0.5;
    float strength =
        ramp(0.03, 0.3, direction.y) * ramp(0.999, 0.99, dot(direction, world.sunDirection));
    vec3 fray = vec3(middling + 0.5 * fine, broad + middling + 0.7 * fine, middling - 0.5 * fine);
#ifdef FAIR
    vec4 sky = skyAt(normalize(direction + fray * (0.005 * strength)));
#ifdef MOONLIT
    sky.rgb += moonAndStars(direction) * square(1.0 - sky.a);
#endif
    return sky.rgb;
#else
    return skyAt(normalize(direction + fray * (0.012 * strength))).rgb;
#endif
}

vec3 skyThroughAir(vec3 direction, Air air, vec4 horizon) {
    // The map ends at the horizon, and where no ground hides it its last row would run on downward.
    vec3 sky = mix(horizon.rgb, skyWithScud(direction), ease(-0.006, kHazyRise, direction.y));
    return throughAir(sky, direction, kSkyDistance, air, vec4(0.0, 0.0, 0.0, horizon.a), true);
}
