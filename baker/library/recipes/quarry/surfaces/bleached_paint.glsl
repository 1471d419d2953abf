// Machine enamel after years of sun and salt: chalky, blistered with rust, and crusted white.
#pragma tile_size 3.0
#pragma relief 0.005
#include <layers.glsl>
#include <paint.glsl>
#include <wear.glsl>

uniform float rust = 0.3;  // [0, 1] The share that has lost its paint

const vec2 kBloom = vec2(0.75, 1.5);  // metres

Surface surf(vec2 uv) {
    float fade = fbm(uv, 1.1, 5, 0.6, 1);
    float flakes = fbm(uv, kBloom, 7, 0.82, 2);
    float pits = fbm(uv, 0.03, 3, 0.8, 3);
    float runs = fbm(uv, vec2(0.05, 1.0), 3, 0.7, 4);
    Surface steel = tintable(0.84 + 0.07 * fade + 0.04 * runs, 0.62 + 0.1 * fade);
    chalk(steel, 0.22 * ease(-0.6, 0.8, fade));

    // Rust runs down from where it has broken through.
    float above = fbm(uv - vec2(0.0, 0.05), kBloom, 3, 0.82, 2);
    rustStain(steel, 0.7 * patches(0.8 * above + 0.5 * runs, 1.3 * rust, 0.35));
    rustStain(steel, 0.6 * patches(flakes, 1.25 * rust, 0.12));
    float bare = max(patches(flakes, 0.7 * rust, 0.02), specks(uv, 0.05, 0.005, rust, 5));
    Surface scale = oxide(saturate(0.25 + 0.35 * pits + 0.8 * (flakes - levelFor(0.7 * rust))));
    cover(steel, scale, bare);
    steel.height = 0.6 - bare * (0.22 - 0.16 * pits);

    float crust = patches(fbm(uv, vec2(0.25, 0.75), 6, 0.75, 6) + 0.3 * runs, 0.05, 0.3);
    cover(steel, dielectric(srgb(214, 206, 192), 0.9), 0.3 * crust);
    return steel;
}
