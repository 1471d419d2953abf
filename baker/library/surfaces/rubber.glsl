// Weathered sheet rubber, as on fenders and seals: ozone cracks, waxy bloom and scrapes.
#pragma tile_size 0.5
#pragma relief 0.002
#include <layers.glsl>
#include <wear.glsl>

uniform float age = 0.45;  // [0, 1] Cracks and grey bloom

const float kWeatheredPatch = 0.17;  // metres
const vec2 kRollMark = vec2(0.25, 0.006);
const float kCrackReach = 0.012;
const float kCrackWidth = 0.0018;

Surface surf(vec2 uv) {
    float exposure = fbm(uv, kWeatheredPatch, 6, 0.68, 1);
    float matt = grain(uv, 0.0025, 2);
    vec3 black = srgb(38, 38, 39);
    Surface rubber = dielectric(black * (1.0 + 0.25 * matt), 0.68 + 0.12 * exposure);
    float rolled = noise(uv, kRollMark, 3);
    rubber.height += 0.02 * matt + 0.03 * rolled + 0.15 * exposure;

    // Wax in the rubber creeps out, and greys it.
    float bloom = ease(-0.2, 0.8, exposure);
    float scuffed = scuffs(uv, 0.14, 0.15, 4);
    dust(rubber, age * (0.12 * bloom + 0.2 * scuffed));

    // Ozone opens short cracks, all across the direction of strain.
    float perished = age * ease(-0.3, 0.4, exposure);
    vec2 strained = warp(uv, 0.008, 0.0008, 2, 5);
    float cracks = scratches(strained.yx, kCrackReach, kCrackWidth * perished, 0.9, 0.12, 6);
    carve(rubber, cracks, 0.3, 0.7);
    float scrapes = scratches(strained, 0.08, 0.002, 0.4 * age, 0.6, 7);
    carve(rubber, scrapes, 0.25, 0.3);
    return rubber;
}
