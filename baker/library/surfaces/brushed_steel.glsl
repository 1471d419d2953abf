// Stainless steel, ground with a belt along u, with water spots and fingerprints.
#pragma tile_size 0.4
#pragma relief 0.0003
#include <layers.glsl>
#include <wear.glsl>

uniform float grit = 0.5;      // [0, 1] From satin to coarse
uniform float handling = 0.4;  // [0, 1] Fingerprints, spots and stray scratches

Surface surf(vec2 uv) {
    float lines = fbm(uv, vec2(0.07, 0.0016), 3, 0.95, 1) * (0.4 + grit);
    float passes = fbm(uv, vec2(0.4, 0.03), 3, 0.7, 2);
    vec3 reflectance = vec3(0.58, 0.58, 0.57) * (1.0 + 0.18 * lines + 0.08 * passes);
    Surface steel = metal(reflectance, 0.32 + 0.1 * lines + 0.05 * passes);
    steel.height += 0.1 * lines;

    float stray = scratches(uv, 0.08, 0.0004, handling, 1.0, 3);
    cover(steel, metal(vec3(0.7), 0.45), stray);
    steel.height -= 0.2 * stray;
    cover(steel, metal(0.75 * reflectance, 0.52), 0.7 * fingerprints(uv, 0.3 * handling, 4));
    float spots = tideMarks(noise(uv, 0.007, 5) + 0.6 * noise(uv, 0.13, 6), 0.02);
    dust(steel, handling * (0.5 * spots + 0.2 * blotches(uv, 0.13, 7)));
    return steel;
}
