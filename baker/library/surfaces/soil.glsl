// Dry earth with clods, grit and half-buried stones.
#pragma tile_size 3
#pragma relief 0.06
#include <cells.glsl>
#include <layers.glsl>

uniform vec3 earth = vec3(0.2, 0.15, 0.105);  // [colour] Of the soil
uniform float stony = 0.5;                   // [0, 1] How many stones show
uniform float cracked = 0.3;                 // [0, 1] How much of it has dried to a crust

const float kDrift = 0.9;  // metres
const float kClod = 0.09;
const float kGrit = 0.014;

void strew(inout Surface ground, vec2 uv, float size, float share, float grit, int layer) {
    Voronoi stone = voronoi(uv, size, layer);
    float radius = 0.16 + 0.26 * square(stone.random.x);
    float inset = min(radius - stone.f1, stone.border - 0.1);
    float there = step(stone.random.w, share);
    float shown = there * inside(-inset * size);
    carve(ground, there * ease(-0.14, 0.0, inset), 0.0, 0.25);
    vec3 colour =
        mix(earth * 1.5, srgb(168, 160, 148), stone.random.y) * (0.7 + 0.4 * stone.random.z);
    cover(ground, dielectric(colour * (1.0 + 0.3 * grit), 0.8), shown);
    float crown = dome(1.0 - ramp(0.0, 0.6 * radius, inset)) * radius;
    ground.height +=
        shown * size / bakeRelief * (0.55 * crown + 0.3 * dot(stone.offset, stone.random.yz - 0.5));
    ground.occlusion = mix(ground.occlusion, 1.0, shown);
}

Surface surf(vec2 uv) {
    float drift = fbm(uv, kDrift, 4, 0.6, 1);
    float clods = fbm(uv, kClod, 3, 0.65, 2);
    float grit = fbm(uv, kGrit, 2, 0.9, 3);
    float loose = ease(-0.35, 0.3, fbm(uv, 0.6 * kDrift, 4, 0.65, 4));
    vec3 colour = mix(earth * vec3(1.2, 1.24, 1.3), earth * 0.9, loose);
    colour *= 1.0 + 0.16 * drift + (0.3 * clods + 0.35 * grit) * (0.4 + 0.6 * loose);
    Surface ground = dielectric(colour, 0.94);
    ground.height = 0.35 + 0.2 * drift + (0.13 * clods + 0.035 * grit) * (0.25 + loose);
    ground.occlusion = saturate(1.0 + 0.4 * clods * loose);
    float crust = saturate(1.0 - (loose + 0.01) / (cracked + 1e-3));
    carve(ground, stroke(toCracks(uv, 0.22, 5), 0.007) * crust, 0.05, 0.45);
    vec2 chipped = warp(uv, 0.04, 0.01, 2, 6);
    float strewn = stony * (0.3 + loose);
    strew(ground, chipped, 0.045, 0.5 * strewn, grit, 7);
    strew(ground, chipped, 0.17, 0.22 * strewn, grit, 8);
    return ground;
}
