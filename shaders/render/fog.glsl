// Haze that thins with height out of doors, and dust in the room nearest to the eye.
#include "shaders/render/ambient.glsl"

// The metres over which haze thins to 1 / e above the eye. Clear air also scatters blue the most.
#ifdef FAIR
const float kHazeHeight = 900.0;
const vec3 kScattering = vec3(0.62, 0.95, 1.55);
#else
const float kHazeHeight = 50.0;
#endif
const float kMarchedRange = 70.0;  // metres; beyond it, the air is taken to be sunlit
// The baked sky holds most of the haze's glow already; this much is added for the shafts.
const float kShaftShare = 0.16;

// What the air pass found along a pixel's ray.
struct Air {
    float occlusion;
    float sunlitOutside;  // the share of the ray's haze that the sun reaches
    float sunlitInside;
};

float henyeyGreenstein(float cosine, float g) {
    float spread = 1.0 + g * g - 2.0 * g * cosine;
    return (1.0 - g * g) / (4.0 * spread * sqrt(spread));
}

// Times pi, as sunColour is divided by it. Drops throw light forward, and a little straight back.
float phaseTowardSun(vec3 direction) {
    float cosine = dot(direction, world.sunDirection);
    return mix(henyeyGreenstein(cosine, 0.65), henyeyGreenstein(cosine, -0.2), 0.45);
}

vec3 alongRoom(vec3 vector) {
    return vec3(world.roomTurn.x * vector.x - world.roomTurn.y * vector.z, vector.y,
                world.roomTurn.y * vector.x + world.roomTurn.x * vector.z);
}

// The distances at which a ray from the eye enters and leaves the room; equal if it misses.
vec2 spanInRoom(vec3 direction, float range) {
    vec3 centre = 0.5 * (world.roomMin + world.roomMax);
    vec3 eye = centre + alongRoom(view.eye - centre);
    direction = alongRoom(direction);
    vec3 perMetre = 1.0 / mix(direction, vec3(1e-6), lessThan(abs(direction), vec3(1e-6)));
    vec3 toMin = (world.roomMin - eye) * perMetre;
    vec3 toMax = (world.roomMax - eye) * perMetre;
    float enters = clamp(largest(min(toMin, toMax)), 0.0, range);
    return vec2(enters, clamp(-largest(-max(toMin, toMax)), enters, range));
}

float transmittance(vec3 direction, float range) {
    float rise = direction.y * range * (1.0 / kHazeHeight);
    // A rational stand-in for (1 - exp(-rise)) / rise, the mean density along the ray.
    float thinning = rise > 0.0 ? (1.0 + 0.5 * rise) / (1.0 + rise + 0.5 * rise * rise) : 1.0;
    return exp(-world.haze * range * thinning);
}

// Far things are a little darker than the sky behind, so that a shore stands out against it.
float horizonDimming(vec3 direction) {
#ifdef FAIR
    return 0.96;
#else
    return mix(0.78, 0.5, ramp(0.0, -0.3, direction.y));
#endif
}

// What the air does along a ray, whatever lies there: the blurred sky, and the sun's phase.
vec4 horizonToward(vec3 direction) {
#ifdef FAIR
    return vec4(skyEnvironment(vec3(direction.x, 0.012, direction.z), 0.0),
                phaseTowardSun(direction));
#else
    vec3 level = normalize(vec3(direction.x, max(abs(direction.y), 0.03), direction.z));
    return vec4(skyEnvironment(level, 0.3), phaseTowardSun(direction));
#endif
}

// The colour that things take on at a great distance.
vec3 horizonColour(vec3 direction) {
    return horizonToward(direction).rgb * horizonDimming(direction);
}

// What reaches the eye of `radiance` from `range` metres away. The sky comes with its own haze.
vec3 throughAir(vec3 radiance, vec3 direction, float range, Air air, vec4 horizon, bool isSky) {
    vec2 room = spanInRoom(direction, range);
    float inside = room.y - room.x;
    float outside = range - inside;
    float marched = min(outside, kMarchedRange);

    // Where the horizon is brighter than the open sky, it owes that to the sun.
    vec3 distant = horizon.rgb * horizonDimming(direction);
    vec3 shaded = min(distant, world.ambient);
    float sunlit = mix(1.0, air.sunlitOutside, marched / max(outside, 1e-3));
    float clear = isSky ? 1.0 : transmittance(direction, outside);
#ifdef FAIR
    // Near enough to `clear` raised to the power of the scattering.
    vec3 veiled = (1.0 - clear) * kScattering;
    radiance = mix(radiance, mix(shaded, distant, sunlit), veiled / (veiled + clear));
#else
    radiance = mix(mix(shaded, distant, sunlit), radiance, clear);
#endif

    float phase = horizon.a;
    radiance += world.sunColour * (phase * kShaftShare * air.sunlitOutside * world.haze * marched);
    // Dust scatters more evenly than drops do, so its shafts show from the side too.
    vec3 dust = world.sunColour * (0.42 * sqrt(phase) * air.sunlitInside) + world.ambient * 0.12;
    return radiance + dust * (world.indoorHaze * inside);
}
