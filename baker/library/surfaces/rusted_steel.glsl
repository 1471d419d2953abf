// Steel left out for years: layered scale that lifts in flakes, pits, and fresh orange bloom.
#pragma tile_size 1
#pragma relief 0.005
#include <paint.glsl>

uniform float scale = 0.55;  // [0, 1] How much has thickened into flakes
uniform float bloom = 0.5;   // [0, 1] Fresh rust where water lies and runs

const float kAgedPatch = 0.33;  // metres
const float kPowder = 0.006;
const float kPlate = 0.028;
const float kSheet = 0.12;  // of the relief

Surface surf(vec2 uv) {
    float age = fbm(uv, kAgedPatch, 7, 0.72, 1);
    float powder = fbm(uv, kPowder, 3, 0.85, 2);
    Surface rust = oxide(0.6 + 0.5 * age + 0.3 * powder);
    rust.height += 0.05 * powder - 0.15;

    // Scale grows in sheets, breaks into plates, and drops them one by one.
    Voronoi plate = voronoi(warp(uv, 0.02, 0.006, 3, 3), kPlate, 4);
    float thickness = age + 0.35 * (plate.random.x - 0.5) - levelFor(0.6 * scale);
    float lower = ramp(0.0, 0.03, thickness);
    float upper = ramp(0.22, 0.25, thickness);
    cover(rust, oxide(0.2 + 0.4 * powder), bloom * ease(-0.2, 0.0, thickness));
    float blackened = saturate(0.6 * upper + 0.5 * plate.random.y);
    vec3 crust = mix(srgb(84, 54, 40), srgb(52, 40, 38), blackened);
    cover(rust, dielectric(crust * (1.0 + 0.5 * powder), 0.7), 0.9 * lower);
    float tilt = dot(plate.offset, plate.random.zw - 0.5);
    rust.height += lower * (kSheet + 0.2 * tilt) + kSheet * upper;
    float cracks = stroke(plate.border * kPlate, 0.0012 * plate.random.z);
    carve(rust, lower * cracks, 0.08, 0.5);

    float pits = specks(uv, 0.011, 0.002, 0.2 - 0.6 * age, 5);
    carve(rust, pits, 0.1, 0.4);

    // The youngest rust is the brightest, and comes up wherever water has been.
    float freckles = specks(uv, 0.006, 0.0014, 0.3, 6);
    cover(rust, oxide(0.05), bloom * freckles);
    float runs = rainStreaks(uv, 0.022, 7);
    cover(rust, oxide(0.15 + 0.4 * powder), 0.8 * bloom * runs);
    return rust;
}
