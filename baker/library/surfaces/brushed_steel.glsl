// Stainless steel, ground with a belt along u, with water spots and fingerprints.
#pragma tile_size 0.4
#pragma relief 0.0003
#include <layers.glsl>
#include <wear.glsl>

uniform float grit = 0.5;      // [0, 1] From satin to coarse
uniform float handling = 0.4;  // [0, 1] Fingerprints, spots and stray scratches

const vec3 kStainless = vec3(0.58, 0.58, 0.57);
const vec3 kFreshCut = vec3(0.7);
const vec2 kGritLine = vec2(0.07, 0.0016);  // metres
const vec2 kBeltPass = vec2(0.4, 0.03);
const float kDroplet = 0.007;
const float kSplash = 0.13;

Surface surf(vec2 uv) {
    float lines = fbm(uv, kGritLine, 3, 0.95, 1) * (0.4 + grit);
    float passes = fbm(uv, kBeltPass, 3, 0.7, 2);
    vec3 reflectance = kStainless * (1.0 + 0.18 * lines + 0.08 * passes);
    Surface steel = metal(reflectance, 0.32 + 0.1 * lines + 0.05 * passes);
    steel.height += 0.1 * lines;

    float stray = scratches(uv, 0.08, 0.0004, handling, 1.0, 3);
    cover(steel, metal(kFreshCut, 0.45), stray);
    steel.height -= 0.2 * stray;
    float prints = fingerprints(uv, 0.3 * handling, 4);
    cover(steel, metal(0.75 * reflectance, 0.52), 0.7 * prints);
    // Drops fall in splashes, and each dries to a ring of lime.
    float spots = tideMarks(noise(uv, kDroplet, 5) + 0.6 * noise(uv, kSplash, 6), 0.02);
    dust(steel, handling * (0.5 * spots + 0.2 * blotches(uv, kSplash, 7)));
    return steel;
}
